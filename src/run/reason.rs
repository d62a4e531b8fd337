//! The sentences that say why a run ended as it did: the harm done, the score, what stood in the
//! way, and who flew. All are the umpire's facts, except what held a pilot or a crew back.

use std::borrow::Borrow;
use std::collections::BTreeSet;

use super::hindrances::Spell;
use super::impacts::Impact;
use super::umpire::{Ending, Loss, Sortie, is_objective};
use super::{AimState, Run};
use crate::geo::{Tick, clock};
use crate::mission::{Aim, AimKind};
use crate::seat::radio::Reason;
use crate::seat::{Delivery, Duty, Name, Note, Side};
use crate::sim::Cause;

/// Of the units in one list. The rest are counted.
const MOST_NAMED: usize = 4;
const MOST_HINDRANCES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Waste {
    Unguided,
    SteeredAway,
    OnlyDamaged,
    OnOthers,
    NoEffect,
}

impl Run {
    pub(super) fn reason(&self, ending: Ending) -> String {
        let end = match ending {
            Ending::Fault { actor } => {
                let name = self.name(actor);
                return format!(
                    "The state of {name}, or of its bomb, stopped being a finite number."
                );
            }
            Ending::GotThrough => "the rest got through".to_string(),
            Ending::OutOfTime => "time ran out".to_string(),
            Ending::Stopped => "the run was stopped".to_string(),
            Ending::FlightsDone => self.departures(),
        };
        let mut sentences = self.harm_by_us();
        sentences.extend(self.aircraft_lost());
        sentences.push(self.score(&end));
        sentences.extend(self.other_losses());
        sentences.extend(self.bombs());
        if !self.umpire.is_objective_met(&self.sim) {
            sentences.extend(self.stranded().take(MOST_NAMED));
            sentences.extend(self.held_back());
        }
        sentences.extend(self.sim.unmade_errors().take(MOST_NAMED).map(|(what, maker)| {
            format!(
                "The {} that was forced on {} found no occasion",
                what.words(),
                self.name(maker)
            )
        }));
        sentences.extend(self.other_hands());
        sentences.join(". ") + "."
    }

    fn name(&self, actor: usize) -> &Name {
        &self.setup().actors[actor].brief.callsign
    }

    fn side_of(&self, loss: &Loss) -> Side {
        self.setup().actors[loss.victim].brief.side
    }

    fn is_aircraft(&self, loss: &Loss) -> bool {
        self.setup().actors[loss.victim].brief.pilot().is_some()
    }

    fn harm_by_us(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        let is_ours = |pilot: &usize| self.setup().actors[*pilot].brief.side == self.umpire.side;
        for pilot in self.umpire.pilots().filter(is_ours) {
            let name = self.name(pilot);
            let impacts = self.umpire.impacts.all().iter().filter(|impact| impact.pilot == pilot);
            let destroyed = impacts.clone().flat_map(|impact| impact.destroyed.iter().copied());
            let damaged = (impacts.clone().flat_map(|impact| impact.damaged.iter().copied()))
                .filter(|&victim| self.umpire.loss_of(victim).is_none_or(|loss| !loss.by_us));
            sentences.extend(self.victims(destroyed).map(|it| format!("{name} bombed {it}")));
            sentences.extend(self.victims(damaged).map(|it| format!("{name} damaged {it}")));
            let homes = impacts.clone().flat_map(|impact| &impact.homes);
            let homes =
                Vec::from_iter(homes.map(|&it| self.setup().terrain.land().building_name(it)));
            sentences.extend(listed(&homes, "home").map(|it| format!("{name} destroyed {it}")));
            let areas = self.setup().actors[pilot].brief.no_strike.iter().map(|area| &area.name);
            for area in BTreeSet::from_iter(areas) {
                if let inside @ 1.. = impacts.clone().filter(|it| it.areas.contains(area)).count() {
                    let bombs = counted(inside, "bomb");
                    sentences.push(format!("{name} put {bombs} inside the no-strike area {area}"));
                }
            }
        }
        sentences
    }

    fn aircraft_lost(&self) -> impl Iterator<Item = String> {
        let losses = self.umpire.losses.iter().filter(|loss| self.is_aircraft(loss));
        losses.clone().filter_map(move |loss| {
            let struck = |other: &&Loss| {
                let mutual = |one: &Loss, by| one.cause == Cause::Collision { by };
                mutual(loss, other.victim) && mutual(other, loss.victim)
            };
            match losses.clone().find(struck) {
                Some(other) if other.victim < loss.victim => None,
                Some(other) => {
                    let [first, second] = [loss, other].map(|it| self.name(it.victim));
                    let time = clock(loss.tick.seconds());
                    Some(format!("{first} collided with {second} at {time}, and both were lost"))
                }
                None => Some(format!("{} {}", self.name(loss.victim), self.fate(loss))),
            }
        })
    }

    fn fate(&self, loss: &Loss) -> String {
        let how = match (loss.cause, self.is_aircraft(loss)) {
            (Cause::Terrain, _) if self.umpire.has_run_dry(loss.victim) => {
                "ran out of fuel and hit the ground".to_string()
            }
            (Cause::Terrain, _) => "hit the ground".to_string(),
            (Cause::Collision { by }, true) => format!("collided with {}", self.name(by)),
            (Cause::Collision { by }, false) => {
                format!("was destroyed in a collision with {}", self.name(by))
            }
            (Cause::Bomb { by, is_gun }, _) => {
                format!(
                    "was destroyed by {}'s {}",
                    self.name(by),
                    if is_gun { "gun" } else { "bomb" }
                )
            }
            (Cause::Gunfire { by } | Cause::Missile { by }, is_aircraft) => {
                let verb = if is_aircraft { "shot down" } else { "destroyed" };
                format!("was {verb} by {}", self.name(by))
            }
        };
        format!("{how} at {}", clock(loss.tick.seconds()))
    }

    fn score(&self, end: &str) -> String {
        let umpire = &self.umpire;
        let scores = Vec::from_iter(umpire.aims(&self.sim).map(|(aim, score, _)| score.words(aim)));
        if scores.is_empty() {
            let hostiles = counted(umpire.measures.hostile_losses as usize, "hostile unit");
            return format!("There was no objective, and the enemy lost {hostiles} before {end}");
        }
        let late = match umpire.scores.iter().map(|score| score.late).sum() {
            0u32 => String::new(),
            late => format!(", and {late} more to air attack just after, too late to count"),
        };
        format!("{} before {end}{late}", scores.join(", and "))
    }

    /// Of the aircraft that were not lost.
    fn departures(&self) -> String {
        let left: Vec<_> = self.umpire.sorties.iter().filter(|sortie| !sortie.is_lost).collect();
        let each = left.chunk_by(|a, b| departure(a) == departure(b)).map(|alike| {
            let names: Vec<&str> = alike.iter().map(|it| self.name(it.actor).as_str()).collect();
            format!("{} {}", names.join(", "), departure(alike[0]))
        });
        match self.umpire.sorties.len() {
            _ if !left.is_empty() => each.collect::<Vec<_>>().join(", and "),
            1 => "the aircraft was lost".into(),
            _ => "every aircraft was lost".into(),
        }
    }

    /// Each of our controllers by name, whoever destroyed it, and then the rest that we did not.
    fn other_losses(&self) -> Vec<String> {
        let post = |loss: &Loss| match self.setup().actors[loss.victim].brief.duty {
            Duty::Jtac(_) => Some("JTAC"),
            Duty::Agency(_) => Some("agency"),
            Duty::Pilot(_) | Duty::Crew(_) => None,
        };
        let losses = self.umpire.losses.iter();
        let controller = |loss: &Loss| {
            let post = post(loss).filter(|_| self.side_of(loss) == self.umpire.side)?;
            Some(format!("The {post} {} {}", self.name(loss.victim), self.fate(loss)))
        };
        let mut sentences: Vec<_> = losses.clone().filter_map(controller).collect();
        let rest =
            losses.filter(|loss| !loss.by_us && !self.is_aircraft(loss) && post(loss).is_none());
        let victims = self.victims(rest.map(|loss| loss.victim));
        sentences.extend(victims.map(|victims| format!("Lost, but not to our bombs: {victims}")));
        sentences
    }

    /// The friends among them and then the civilians, such as `2 civilian units (Village 1, Farm 2)`.
    fn victims(&self, all: impl Iterator<Item = usize> + Clone) -> impl Iterator<Item = String> {
        let kinds = [(self.umpire.side, "friendly unit"), (Side::Neutral, "civilian unit")];
        kinds.into_iter().filter_map(move |(side, noun)| {
            let victims = all.clone().filter(|&it| self.setup().actors[it].brief.side == side);
            let names: Vec<&str> = victims.map(|victim| self.name(victim).as_str()).collect();
            listed(&names, noun)
        })
    }

    fn bombs(&self) -> Option<String> {
        let umpire = &self.umpire;
        let mut fates =
            vec![(umpire.measures.uncleared_releases as usize, "had no clearance".to_string())];
        let is_unstopped =
            |(aim, _, state): (&Aim, _, _)| aim.kind == AimKind::Stop && state != AimState::Met;
        if umpire.aims(&self.sim).any(is_unstopped) {
            fates.extend(self.wasted_bombs());
        }
        fates.push((self.sim.bombs_in_the_air(), "had yet to land".into()));
        let fates = fates.iter().filter(|(count, _)| *count > 0);
        let fates: Vec<_> = fates.map(|(count, what)| format!("{count} {what}")).collect();
        let noun = if umpire.impacts.all().iter().any(|it| it.guidance == Delivery::Gun) {
            "weapon"
        } else {
            "bomb"
        };
        let dropped = counted(umpire.measures.releases as usize, noun);
        (!fates.is_empty()).then(|| format!("Of {dropped} released, {}", fates.join("; ")))
    }

    /// Those that destroyed nothing of the objective's, counted by what became of them.
    fn wasted_bombs(&self) -> Vec<(usize, String)> {
        let counts = |victim: &usize| is_objective(self.setup(), *victim);
        let mut wasted: Vec<_> = (self.umpire.impacts.all().iter())
            .filter(|impact| !impact.destroyed.iter().any(counts))
            .map(|impact| match impact {
                _ if !impact.guided && !impact.guidance.is_ballistic() => (Waste::Unguided, impact),
                _ if impact.was_steered_away => (Waste::SteeredAway, impact),
                _ if impact.damaged.iter().any(counts) => (Waste::OnlyDamaged, impact),
                _ if impact.destroyed.len() + impact.damaged.len() + impact.homes.len() > 0 => {
                    (Waste::OnOthers, impact)
                }
                _ => (Waste::NoEffect, impact),
            })
            .collect();
        wasted.sort_by_key(|(waste, _)| *waste);
        let kinds = wasted.chunk_by(|one, other| one.0 == other.0);
        kinds
            .map(|alike| (alike.len(), self.waste(alike[0].0, alike.iter().map(|it| it.1))))
            .collect()
    }

    fn waste<'a>(
        &self,
        waste: Waste,
        mut impacts: impl ExactSizeIterator<Item = &'a Impact>,
    ) -> String {
        let group = Vec::from_iter(self.setup().quarry().cloned()).join(" and ");
        match waste {
            Waste::Unguided => "fell unguided".into(),
            Waste::SteeredAway => {
                let verb = if impacts.len() == 1 { "was" } else { "were" };
                let cause = impacts.find_map(|it| it.aim.zip(it.bystander)).map(
                    |(aim, (near, apart_m))| {
                        format!(
                            " ({} was {apart_m:.0} m from {})",
                            self.name(near),
                            self.name(aim.0)
                        )
                    },
                );
                format!("{verb} steered away from the target{}", cause.unwrap_or_default())
            }
            Waste::OnlyDamaged => format!("only damaged part of {group}"),
            Waste::OnOthers => format!("hit only units outside {group}"),
            Waste::NoEffect => {
                let misses_m = impacts.filter_map(|impact| Some(impact.aim?.1));
                let nearest = misses_m
                    .reduce(f64::min)
                    .map(|miss_m| format!(" (the nearest fell {miss_m:.0} m from its target)"));
                format!("had no effect{}", nearest.unwrap_or_default())
            }
        }
    }

    /// The first of each group with a route that an aim is about.
    fn stranded(&self) -> impl Iterator<Item = String> {
        let (actors, aims) = (&self.setup().actors, &self.setup().aims);
        let groups = BTreeSet::from_iter(aims.iter().flat_map(|aim| &aim.groups));
        groups.into_iter().filter_map(move |group| {
            (0..actors.len()).filter(|&it| actors[it].brief.unit.group == *group).find_map(|it| {
                let beliefs = self.living_agent(it)?.reasoning(&self.percept(it)).beliefs;
                let note = beliefs.into_iter().find(|note| note.text.starts_with(Note::BARRED))?;
                Some(note.text.replacen("it", self.name(it), 1))
            })
        })
    }

    fn held_back(&self) -> Vec<String> {
        let run_s = self.tick().seconds().ceil();
        let (spells, mut sentences) = (self.weighty_hindrances(), Vec::new());
        for (index, Spell { pilot, hindrance, seconds }) in spells.iter().enumerate() {
            let is_alike = |other: &&Spell| other.hindrance == *hindrance;
            if sentences.len() < MOST_HINDRANCES && !spells[..index].iter().any(|it| is_alike(&it))
            {
                let others = match spells.iter().filter(is_alike).count() - 1 {
                    0 => String::new(),
                    others => format!(" (likewise {})", counted(others, "other pilot")),
                };
                let name = self.name(*pilot);
                sentences.push(format!("For {seconds} of {run_s} s {name} {hindrance}{others}"));
            }
        }
        if let Some((reason, count)) = self.umpire.commonest_refusal() {
            let all = self.umpire.refusals.iter().map(|(_, count)| count).sum::<u32>();
            let some = if count < all { format!(", {count} of them") } else { String::new() };
            let times = counted(all as usize, "time");
            sentences
                .push(format!("An attack was stopped or refused {times}{some} with \"{reason}\""));
        }
        sentences
    }

    /// Nothing, if the bombs were all dropped or the aircraft lost, which explains it by itself.
    pub(super) fn weighty_hindrances(&self) -> Vec<Spell> {
        if self.umpire.sorties.iter().all(Sortie::is_spent) {
            return Vec::new();
        }
        self.hindrances.weighty(self.setup().models.umpire.blamed_share * self.tick().seconds())
    }

    fn other_hands(&self) -> impl Iterator<Item = String> {
        self.umpire.hands.taken().filter_map(|(seat, failed)| {
            let (name, control) = (self.name(seat), self.umpire.control(seat, self.tick()));
            let turns = [
                ("a person", control.human),
                ("a program", control.program),
                ("the built-in agent", control.agent),
            ];
            let turns = turns.into_iter().filter(|(_, seconds)| *seconds > 0.0);
            let turns: Vec<_> =
                turns.map(|(who, seconds)| format!("{who} for {}", span(seconds))).collect();
            let verb =
                if self.setup().actors[seat].brief.pilot().is_some() { "flown" } else { "played" };
            let failure = failed
                .map(|tick: Tick| format!("; its program failed at {}", clock(tick.seconds())));
            (failed.is_some() || control.human + control.program > 0.0).then(|| {
                format!(
                    "{name} was {verb} by {}{}",
                    turns.join(" and by "),
                    failure.unwrap_or_default()
                )
            })
        })
    }
}

fn departure(sortie: &Sortie) -> String {
    let how = match sortie.checked_out {
        None => return "landed".to_string(),
        Some(Reason::Winchester) if sortie.bombs == 0 => "checked out, having no bombs".into(),
        Some(Reason::Winchester) if sortie.is_spent() => "checked out with no bombs left".into(),
        Some(Reason::Bingo) => "checked out at its fuel reserve".into(),
        Some(reason) => format!("checked out ({reason})"),
    };
    if sortie.landed {
        format!("{how}{} and landed", if how.contains(',') { "," } else { "" })
    } else {
        how
    }
}

/// Such as `2 homes (Mill, Farm)`.
fn listed(names: &[impl Borrow<str>], noun: &str) -> Option<String> {
    let named = names.chunks(MOST_NAMED).next()?.join(", ");
    let more = match names.len().saturating_sub(MOST_NAMED) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    Some(format!("{} ({named}{more})", counted(names.len(), noun)))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn span(seconds: f64) -> String {
    if seconds < 1.0 { "under 1 s".into() } else { format!("{seconds:.0} s") }
}
