//! `[objective]` and `[objectives.NAME]`: what counts as success.

use super::built::{Built, choose};
use super::file::{MissionFile, ObjectiveTable, OneOrMore};
use super::groups::Group;
use super::key::Key;
use super::names::find_name;
use super::setup::{Aim, AimKind, LONGEST_RUN_S};
use crate::geo::Tick;
use crate::seat::{Duty, Name};

pub fn all(root: &Key, file: &MissionFile, groups: &Built<Group>) -> Vec<Aim> {
    let first = file.objective.iter().map(|table| (root.child("objective"), table));
    let named = file.objectives.iter().map(|(name, it)| (root.child("objectives").child(name), it));
    first.chain(named).flat_map(|(key, table)| of_table(&key, table, file, groups)).collect()
}

fn of_table(
    key: &Key,
    table: &ObjectiveTable,
    file: &MissionFile,
    groups: &Built<Group>,
) -> Vec<Aim> {
    if table.protect.is_none() && table.arrive.is_none() {
        key.require("stop", "\"Convoy\", or name a group to `protect` or to `arrive`");
    } else if table.stop.is_none() {
        key.forbid(&["losses"], "unless there is a group to `stop`");
    }
    if table.protect.is_none() {
        key.forbid(&["most_losses"], "unless there is a group to `protect`");
    }
    let by = key.number("by_s", table.by_s, 1.0..=LONGEST_RUN_S).map(Tick::from_seconds);
    let kinds = [
        (AimKind::Stop, &table.stop),
        (AimKind::Protect, &table.protect),
        (AimKind::Arrive, &table.arrive),
    ];
    let aim = |(kind, written): (AimKind, &Option<OneOrMore>)| {
        let (written, list_key) = (written.as_ref()?.items(), key.child(kind));
        list_key.check(!written.is_empty(), "the list is empty", "name a group")?;
        // From the file, so that a count is checked even if its group has a problem.
        let size = |name: &String| {
            let lists = file.groups.iter().map(|(name, group)| (name.as_str(), &group.units));
            Some(find_name(name, lists)?.as_ref()?.items().len().max(1) as u32)
        };
        let size = written.iter().map(size).sum::<Option<u32>>().unwrap_or(u32::MAX);
        let count = match kind {
            AimKind::Stop => key.whole("losses", table.losses, 1..=size).unwrap_or(size),
            AimKind::Protect => {
                key.whole("most_losses", table.most_losses, 0..=size - 1).unwrap_or(0)
            }
            AimKind::Arrive => written.len() as u32,
        };
        let names =
            Vec::from_iter(written.iter().map(|it| group_name(&list_key, kind, it, groups)));
        let groups: Vec<Name> = names.into_iter().collect::<Option<_>>()?;
        let twice = groups.iter().enumerate().find(|(place, it)| groups[..*place].contains(it));
        if let Some((_, name)) = twice {
            return list_key.refuse(format!("`{name}` is named twice"), "remove one");
        }
        Some(Aim { objective: key.name().trim().into(), kind, groups, count, by })
    };
    kinds.into_iter().filter_map(aim).collect()
}

fn group_name(key: &Key, kind: AimKind, written: &str, groups: &Built<Group>) -> Option<Name> {
    let group = choose(key, "group", written, groups)?;
    let brief = &group.members[0].brief;
    let patrols = matches!(&brief.duty, Duty::Crew(crew) if crew.patrols);
    key.check(
        kind != AimKind::Arrive || (group.moving && !group.route_m.is_empty() && !patrols),
        format!("`{}` has no route that it could finish", brief.unit.group),
        "give it a route and a speed, and no `patrol`",
    )?;
    Some(brief.unit.group.clone())
}
