//! The reply menu, worked with one button to open it, the slew control, and one button to send.

use super::{Action, Intent, Role};
use crate::seat::radio::{Reply, replies};
use crate::seat::{Command, Percept};

#[derive(Clone, Copy, Debug, Default)]
pub struct Menu {
    /// The chosen line, while the menu is open.
    pub line: Option<usize>,
    /// Which way the slew control was pushed in the last frame.
    pushed: i8,
}

impl Menu {
    /// Returns the call to make, if one was sent.
    pub fn work(&mut self, intent: &Intent, percept: &Percept) -> Option<Command> {
        self.line.take_if(|_| intent.pressed.contains(&Action::Options));
        let wanted = [Action::Reply, Action::RadioMenu].map(|one| intent.pressed.contains(&one));
        if self.line.is_none() && wanted == [false; 2] {
            return None;
        }
        let lines = replies(percept);
        let suggested = lines.iter().position(|line| line.suggested);
        match wanted {
            [true, _] => return lines.get(self.line.take().or(suggested)?)?.command.clone(),
            [_, true] if self.line.is_some() => self.line = None,
            [_, true] => {
                // One stray press must not end the sortie.
                let safe = |line: usize| if lines[line].is_check_out() { 0 } else { line };
                self.line = suggested.or(next_open(&lines, None, true).map(safe));
            }
            _ => self.scroll(intent, &lines),
        }
        None
    }

    fn scroll(&mut self, intent: &Intent, lines: &[Reply]) {
        let pushed = (intent.axis(Role::SlewUp) * 20.0).clamp(-1.0, 1.0) as i8;
        let tapped =
            [Action::SlewUp, Action::SlewDown].iter().any(|key| intent.pressed.contains(key));
        if pushed != 0 && (pushed != self.pushed || tapped) {
            self.line = next_open(lines, self.line, pushed < 0).or(self.line);
        }
        self.pushed = pushed;
    }
}

/// The nearest line that can be said, going round.
fn next_open(lines: &[Reply], from: Option<usize>, downwards: bool) -> Option<usize> {
    let count = lines.len();
    let from = from.unwrap_or(count.saturating_sub(1));
    (1..=count)
        .map(|step| (from + if downwards { step } else { count - step }) % count)
        .find(|&at| lines[at].command.is_some())
}
