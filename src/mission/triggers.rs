//! `[triggers.NAME]`: conditions that add, start, stop or divert groups, or make a call.

use std::sync::Arc;

use super::backdrop::Backdrop;
use super::course::{self, Course};
use super::file::{GroupTable, Named, OneOrMore, TriggerTable};
use super::key::Key;
use super::names::find_name;
use super::setup::{Actor, Cue, LONGEST_RUN_S, Members, Platform, Trigger, teams};
use super::site::Site;
use super::sources::Shelf;
use crate::geo::{Tick, Vec2};
use crate::seat::radio::Net;
use crate::seat::{Brief, Class, Duty, Name};

const LONGEST_CALL: usize = 300;

/// The groups and flights that a trigger may name.
pub struct TeamIndex<'a> {
    actors: &'a [Actor],
    teams: Vec<(&'a str, Members)>,
}

impl<'a> TeamIndex<'a> {
    pub fn new(actors: &'a [Actor]) -> Self {
        Self { actors, teams: teams(actors).collect() }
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

    pub fn trigger(
        &self,
        backdrop: &Backdrop,
        shelf: &mut Shelf,
        key: &Key,
        table: &TriggerTable,
    ) -> Option<Trigger> {
        let cue = self.cue(&backdrop.site, key, table);
        let (adds, call) =
            (self.additions(&key.child("add"), table.add.as_ref()), self.call(key, table));
        let orders = self.orders(backdrop, shelf, key, table);
        let starts = self.columns(&key.child("start"), table.start.as_ref());
        let (stops, starts) = (self.columns(&key.child("stop"), table.stop.as_ref())?, starts?);
        let (adds, orders, call) = (adds?, orders?, call?);
        key.check(
            starts.len() + stops.len() + adds.len() + orders.len() > 0
                || call.is_some()
                || key.lost_a_key(),
            "it does nothing",
            "give `start`, `stop`, `add` or `reroute` with the name of a group, or `say`",
        )?;
        let at_odds = starts.iter().any(|members| stops.contains(members));
        key.check(!at_odds, "it both starts and stops one group", "use two triggers")?;
        Some(Trigger {
            name: key.name().trim().into(),
            cue: cue?,
            starts,
            stops,
            adds,
            orders,
            call,
        })
    }

    fn additions(&self, key: &Key, written: Option<&OneOrMore>) -> Option<Vec<Members>> {
        let group = |name: &String| {
            let members = self.team(key, name)?;
            let is_group = matches!(self.actors[members.start].brief.duty, Duty::Crew(_));
            let help = "name one from `groups`; an agency's `opens_s` holds a flight back";
            key.check(is_group, format!("`{name}` is not a group"), help).map(|()| members)
        };
        let named = written.map_or(&[][..], OneOrMore::items).iter().map(group);
        let mut added: Vec<Members> = named.collect::<Option<_>>()?;
        // Those who ride in them, and then a JTAC who is with those.
        for _ in 0..2 {
            for (_, team) in &self.teams {
                if let Platform::Passenger { of } = self.actors[team.start].platform
                    && added.iter().any(|members| members.contains(&of))
                    && !added.contains(team)
                {
                    added.push(team.clone());
                }
            }
        }
        Some(added)
    }

    fn orders(
        &self,
        backdrop: &Backdrop,
        shelf: &mut Shelf,
        key: &Key,
        table: &TriggerTable,
    ) -> Option<Vec<(usize, Brief)>> {
        let Some(name) = &table.reroute else {
            key.forbid(&["route"], "unless `reroute` names a group");
            return Some(Vec::new());
        };
        key.require("route", "[\"Alpha\", \"Bravo\"], the way that it is to go")?;
        let members = self.columns(&key.child("reroute"), Some(&OneOrMore::One(name.clone())));
        let Course { points_m, going } =
            course::of(&backdrop.site, shelf, &key.child("route"), table.route.as_ref()?, false)?;
        let route_m: Arc<[Vec2]> = points_m.into();
        let order = |member: usize| {
            let mut brief = self.actors[member].brief.clone();
            if let Duty::Crew(crew) = &mut brief.duty {
                (crew.route_m, crew.going, crew.next_point) = (Arc::clone(&route_m), going, 1);
            }
            (member, brief)
        };
        Some(members?.into_iter().flatten().map(order).collect())
    }

    /// The outer `None` is for a problem.
    fn call(&self, key: &Key, table: &TriggerTable) -> Option<Option<(usize, Net, Name, Name)>> {
        let Some(words) = table.say.as_deref().map(str::trim) else {
            key.forbid(&["from", "to"], "unless `say` gives the words of a call");
            return Some(None);
        };
        let to = table.to.as_deref().map_or("All stations", str::trim);
        for (name, text) in [("say", words), ("to", to)] {
            let fits = (1..=LONGEST_CALL).contains(&text.chars().count())
                && !text.contains(char::is_control);
            let help = format!("use 1 to {LONGEST_CALL} characters, on one line");
            key.child(name).check(fits, "this cannot be said", help)?;
        }
        key.require("from", "\"Anvil\", who makes the call")?;
        let (key, name) = (key.child("from"), table.from.as_ref()?);
        let speaker =
            key.choose("JTAC, agency, flight or group", name, self.teams.iter().cloned())?.start;
        let has = |net: &Net| self.actors[speaker].channels[*net as usize].is_some();
        match [Net::Jtac, Net::Agency, Net::Flight].into_iter().find(has) {
            Some(net) => Some(Some((speaker, net, to.into(), words.into()))),
            None => key.refuse(
                format!("`{name}` has no radio"),
                "give it `supported_by`, or name another",
            ),
        }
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
