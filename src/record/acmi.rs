//! Tacview's ACMI 2.2, as text.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::tracks::{Thing, things};
use super::{ActorRecord, Bookmark, Deed, Happening, Trace};
use crate::geo::{Map, Tick};
use crate::seat::{Class, Side};
use crate::sim::{Frame, Shape};

pub fn write(out: &mut dyn Write, trace: &Trace, bookmarks: &[Bookmark]) -> io::Result<()> {
    header(out, trace)?;
    let mut sheet = Sheet { out, trace, map: trace.cast.map(), objects: BTreeMap::new() };
    let (mut events, mut bookmarks) = (trace.events.iter().peekable(), bookmarks.to_vec());
    for frame in trace.frames(1) {
        writeln!(sheet.out, "#{:.3}", frame.time_s)?;
        sheet.update(&frame)?;
        while let Some(event) = events.next_if(|event| event.t <= frame.time_s) {
            sheet.tell(event)?;
        }
        for bookmark in bookmarks.extract_if(.., |bookmark| bookmark.t <= frame.time_s) {
            writeln!(sheet.out, "0,Event=Bookmark|{}", text(&bookmark.note))?;
        }
        sheet.remove_spent(&frame)?;
    }
    Ok(())
}

fn header(out: &mut dyn Write, trace: &Trace) -> io::Result<()> {
    let cast = &trace.cast;
    // The simulation's sun is that of an equinox, at the mission's solar time.
    let start_s =
        ((cast.hour - cast.origin_deg[1] / 15.0).rem_euclid(24.0) * 3600.0) as u32 % 86_400;
    let (hour, minute, second) = (start_s / 3600, start_s / 60 % 60, start_s % 60);
    writeln!(out, "\u{feff}FileType=text/acmi/tacview\nFileVersion=2.2")?;
    writeln!(out, "0,ReferenceTime=2020-03-20T{hour:02}:{minute:02}:{second:02}Z")?;
    let reason = trace.summary.as_ref().map(|end| format!("{}: {}", end.outcome, end.reason));
    let properties = [
        ("DataSource", format!("Talkon {}", trace.recording.header.talkon)),
        ("Category", "Close air support".into()),
        ("Title", cast.title.clone()),
        ("Briefing", cast.briefing.trim().into()),
        ("Debriefing", reason.unwrap_or_default()),
        ("Comments", trace.missing().unwrap_or_default()),
    ];
    let mut given = properties.iter().filter(|(_, value)| !value.is_empty());
    given.try_for_each(|(name, value)| writeln!(out, "0,{name}={}", text(value)))
}

struct Object {
    id: usize,
    /// As last written.
    place: String,
    is_munition: bool,
    gone: bool,
}

struct Sheet<'a> {
    out: &'a mut dyn Write,
    trace: &'a Trace,
    map: Map,
    /// By whether it is a munition, and its name.
    objects: BTreeMap<(bool, String), Object>,
}

impl Sheet<'_> {
    /// What flies is written in every frame, and the rest once a second.
    fn update(&mut self, frame: &Frame) -> io::Result<()> {
        let whole_second = Tick::from_seconds(frame.time_s).is_whole_second();
        for (index, thing) in things(frame).enumerate().filter(|(_, thing)| !thing.is_away) {
            let actor = self.trace.cast.actors.get(index);
            let (id, is_munition) = (self.objects.len() + 1, actor.is_none());
            let object = (self.objects.entry((is_munition, thing.name.into()))).or_insert(Object {
                id,
                place: String::new(),
                is_munition,
                gone: false,
            });
            let (is_new, flies) =
                (object.place.is_empty(), actor.is_none_or(|actor| actor.class == Class::Aircraft));
            if object.gone || !(is_new || flies || whole_second) {
                continue;
            }
            let row = thing.row(frame.time_s, &self.map);
            let place = format!(
                "{:.7}|{:.7}|{}|{}|{}|{}",
                row.lon_deg, row.lat_deg, row.alt_m, row.roll_deg, row.pitch_deg, row.heading_deg
            );
            if place != object.place {
                let identity = if is_new { identity(&thing, actor) } else { String::new() };
                writeln!(self.out, "{:x},T={place}{identity}", object.id)?;
                object.place = place;
            }
        }
        Ok(())
    }

    fn tell(&mut self, event: &Happening) -> io::Result<()> {
        let Some(object) = self.objects.get_mut(&(false, event.actor.to_string())) else {
            return Ok(());
        };
        let kinds = [
            (event.is_loss(), "Destroyed"),
            (event.deed == Deed::TookOff, "TakenOff"),
            (event.deed == Deed::Landed, "Landed"),
            (event.deed == Deed::Left, "LeftArea"),
            (event.is_release() || event.handed_to().is_some(), "Bookmark"),
            (event.is_for_transcript(), "Message"),
        ];
        let Some((_, kind)) = kinds.into_iter().find(|&(fits, _)| fits && !object.gone) else {
            return Ok(());
        };
        writeln!(self.out, "0,Event={kind}|{:x}|{}", object.id, text(&event.words()))?;
        if ["Destroyed", "LeftArea"].contains(&kind) {
            object.gone = true;
            writeln!(self.out, "-{:x}", object.id)?;
        }
        Ok(())
    }

    fn remove_spent(&mut self, frame: &Frame) -> io::Result<()> {
        for ((_, name), object) in &mut self.objects {
            let is_flying = || frame.munitions.iter().any(|munition| munition.name == *name);
            if object.is_munition && !object.gone && !is_flying() {
                object.gone = true;
                writeln!(self.out, "-{:x}", object.id)?;
            }
        }
        Ok(())
    }
}

fn identity(thing: &Thing, actor: Option<&ActorRecord>) -> String {
    let tags = match actor.map(|actor| (actor.class, actor.shape)) {
        None if thing.kind == "bomb" => "Weapon+Bomb",
        None if thing.kind == "shells" => "Projectile+Shell",
        None => "Weapon+Missile",
        Some((Class::Aircraft, _)) => "Air+FixedWing",
        Some((Class::Ship, _)) => "Sea+Watercraft",
        Some((Class::Building, _)) => "Ground+Static+Building",
        Some((Class::Person, _)) => "Ground+Light+Human+Infantry",
        Some((Class::Vehicle, Shape::Aaa | Shape::Sam)) => "Ground+AntiAircraft",
        Some((Class::Vehicle, Shape::Tank)) => "Ground+Heavy+Armor+Vehicle+Tank",
        Some((Class::Vehicle, _)) => "Ground+Vehicle",
    };
    let (coalition, colour) = match thing.side {
        Side::Blue => ("Blue", "Blue"),
        Side::Red => ("Red", "Red"),
        Side::Neutral => ("Neutral", "Green"),
    };
    let model = actor.and_then(|actor| actor.aircraft.as_deref()).unwrap_or(thing.kind);
    let (model, name) = (text(model), text(thing.name));
    let crew = actor.map(|actor| format!(",Pilot={name},Group={}", text(&actor.group)));
    let crew = crew.unwrap_or_default();
    format!(",Type={tags},Name={model},CallSign={name}{crew},Coalition={coalition},Color={colour}")
}

/// The format can escape a comma, but has no way to write a backslash or a bar.
fn text(words: &str) -> String {
    words.replace(['\\', '|'], "/").replace(char::is_control, " ").replace(',', "\\,")
}
