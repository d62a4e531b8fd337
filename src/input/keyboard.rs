//! Keys, alone or with Shift.

use std::collections::BTreeSet;
use std::fmt;

use egui::{Event, Key};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Chord {
    pub shift: bool,
    pub key: Key,
}

impl TryFrom<String> for Chord {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let name = text.strip_prefix("Shift+").unwrap_or(&text);
        let key = Key::from_name(name).ok_or_else(|| {
            format!("`{text}` is not a key; keys are written as `H`, `PageUp` or `Shift+F2`")
        })?;
        Ok(Self { shift: name != text, key })
    }
}

impl From<Chord> for String {
    fn from(chord: Chord) -> Self {
        format!("{}{}", if chord.shift { "Shift+" } else { "" }, chord.key.name())
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[expect(clippy::wildcard_enum_match_arm, reason = "another crate's enum")]
        let name = match self.key {
            Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight => self.key.name(),
            Key::Escape => "Esc",
            key => key.symbol_or_name(),
        };
        write!(out, "{}{name}", if self.shift { "Shift+" } else { "" })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Keyboard {
    held: BTreeSet<Key>,
    shift: bool,
    struck: Vec<Chord>,
}

impl Keyboard {
    /// Takes one frame's events.
    pub fn read(&mut self, events: &[Event]) {
        self.struck.clear();
        for event in events {
            #[expect(clippy::wildcard_enum_match_arm, reason = "another crate's enum")]
            match *event {
                Event::Key { key, physical_key, pressed, modifiers, .. } => {
                    // Letters go by their label. The rest go by position, as Shift changes theirs.
                    let letter = (Key::A..=Key::Z).contains(&key);
                    let key = physical_key.filter(|_| !letter).unwrap_or(key);
                    self.shift = modifiers.shift;
                    if !pressed {
                        self.held.remove(&key);
                    } else if !modifiers.ctrl && !modifiers.alt && self.held.insert(key) {
                        self.struck.push(Chord { shift: modifiers.shift, key });
                    }
                }
                Event::ModifiersChanged(modifiers) => self.shift = modifiers.shift,
                Event::WindowFocused(false) => self.held.clear(),
                _ => {}
            }
        }
    }

    pub fn struck(&self) -> &[Chord] {
        &self.struck
    }

    /// It is down, or has been since the last frame.
    pub fn is_down(&self, chord: Chord) -> bool {
        (self.held.contains(&chord.key) && self.shift == chord.shift)
            || self.struck.contains(&chord)
    }
}
