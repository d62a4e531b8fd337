//! `[triggers.NAME]`: conditions that start or stop groups.

use super::file::{GroupTable, Named, OneOrMore, TriggerTable};
use super::key::Key;
use super::names::find_name;
use super::setup::{Actor, Cue, LONGEST_RUN_S, Members, Platform, Trigger};
use super::site::Site;
use crate::geo::Tick;
use crate::seat::{Class, Duty};

/// The groups and flights that a trigger may name.
pub struct TeamIndex<'a> {
    actors: &'a [Actor],
    teams: Vec<(&'a str, Members)>,
}

impl<'a> TeamIndex<'a> {
    pub fn new(actors: &'a [Actor]) -> Self {
        let mut next = 0;
        let teams = actors.chunk_by(|one, next| one.brief.unit.group == next.brief.unit.group);
        let teams = teams.map(|members| {
            next += members.len();
            (members[0].brief.unit.group.as_str(), next - members.len()..next)
        });
        Self { actors, teams: teams.collect() }
    }

    fn team(&self, key: &Key, written: &str) -> Option<Members> {
        key.choose("group or flight", written, self.teams.iter().cloned())
    }

    fn drives(&self, members: &Members) -> bool {
        let leader = &self.actors[members.start];
        matches!(leader.platform, Platform::Unit)
            && leader.model.class != Class::Aircraft
            && matches!(&leader.brief.duty, Duty::Crew(crew) if !crew.route_m.is_empty())
    }

    fn columns(&self, key: &Key, written: Option<&OneOrMore>) -> Option<Vec<Members>> {
        let column = |name: &String| {
            let members = self.team(key, name)?;
            let message = format!("`{name}` is not a ground group with a route");
            key.check(self.drives(&members), message, "give it a route, or name another")?;
            Some(members)
        };
        written.map_or(&[][..], OneOrMore::items).iter().map(column).collect()
    }

    pub fn trigger(&self, site: &Site, key: &Key, table: &TriggerTable) -> Option<Trigger> {
        let cue = self.cue(site, key, table);
        let starts = self.columns(&key.child("start"), table.start.as_ref());
        let (stops, starts) = (self.columns(&key.child("stop"), table.stop.as_ref())?, starts?);
        let help = "add start = \"NAME\" or stop = \"NAME\", with the name of a group";
        key.check(
            starts.len() + stops.len() > 0 || key.lost_a_key(),
            "it neither starts nor stops a group",
            help,
        )?;
        let at_odds = starts.iter().any(|members| stops.contains(members));
        key.check(!at_odds, "it both starts and stops one group", "use two triggers")?;
        Some(Trigger { name: key.name().trim().into(), cue: cue?, starts, stops })
    }

    fn cue(&self, site: &Site, key: &Key, table: &TriggerTable) -> Option<Cue> {
        match (table.time_s, &table.enters, &table.loses) {
            (Some(time_s), None, None) => {
                key.forbid(&["at", "radius_m", "losses"], "to a trigger at a time");
                let time_s = key.child("time_s").within(time_s, 0.0..=LONGEST_RUN_S)?;
                Some(Cue::Time(Tick::from_seconds(time_s)))
            }
            (None, Some(name), None) => {
                key.forbid(&["losses"], "to a trigger on entering an area");
                key.require("at", "[44.25, -71.48], the centre of the area");
                let radius_m = key.number("radius_m", table.radius_m, 10.0..=500_000.0);
                let of = self.team(&key.child("enters"), name);
                let centre_m = site.point(&key.child("at"), table.at.as_ref()?)?;
                Some(Cue::Entry { of: of?, centre_m, radius_m: radius_m.unwrap_or(500.0) })
            }
            (None, None, Some(name)) => {
                key.forbid(&["at", "radius_m"], "to a trigger on a loss");
                let of = self.team(&key.child("loses"), name)?;
                let count = key.whole("losses", table.losses, 1..=of.len() as u32).unwrap_or(1);
                Some(Cue::Loss { of, count: count as usize })
            }
            (None, None, None) if key.lost_a_key() => None,
            _ => key.refuse("a trigger has one condition", "give one of time_s, enters and loses"),
        }
    }

    /// The groups that stand still until a trigger starts them.
    pub fn waiting(
        &self,
        key: &Key,
        groups: &Named<GroupTable>,
        triggers: &[Trigger],
    ) -> Vec<Members> {
        let waiting = |(name, table): (&String, &GroupTable)| {
            let members = find_name(name, self.teams.iter().cloned())?;
            let started = triggers.iter().any(|trigger| trigger.starts.contains(&members));
            let stopped = triggers.iter().any(|trigger| trigger.stops.contains(&members));
            let waits = table.waits.unwrap_or(started && !stopped);
            let help = format!("add a trigger with start = \"{name}\", or remove this");
            key.child(name).child("waits").check(started || !waits, "nothing starts it", help)?;
            waits.then_some(members)
        };
        groups.iter().filter_map(waiting).collect()
    }
}
