//! The terms on which a JTAC lets a target be attacked near friendlies: which weapon, from which
//! direction, and on whose acceptance of the risk.

use std::f64::consts::{FRAC_PI_2, PI};

use super::{Exchange, HeadingLimits, Message, Method, Net, Offset, Troops};
use crate::geo::{Vec3, bearing_rad, horizontal_m, wrap_pi, wrap_two_pi};
use crate::seat::{BombBrief, Command, Contact, Name, Percept};

#[derive(Clone, Copy, Default)]
pub struct Terms<'a> {
    /// `None` leaves it to the pilot.
    pub weapon: Option<&'a BombBrief>,
    /// Whose leader must accept the risk, and how far they are from the target.
    pub danger_close: Option<(&'a Troops, f64)>,
    /// Across the line to the friendlies, so that a long or a short round misses them too.
    pub headings: Option<HeadingLimits>,
}

impl<'a> Percept<'a> {
    /// Those of the flight's that can destroy the target, the one that a pilot would take first.
    pub(super) fn weapons_for(&self, exchange: &Exchange, target: &Contact) -> Vec<&'a BombBrief> {
        let armour = target.seen.description().map(|whole| whole.armour);
        let carried = exchange.weapons.iter().filter_map(|kind| self.brief.conduct.bombs.get(kind));
        let mut fit = Vec::from_iter(carried.filter(|bomb| Some(bomb.defeats) >= armour));
        let on_coordinate = exchange.game_plan.is_some_and(|it| it.method == Method::OnCoordinate);
        fit.sort_by_key(|bomb| bomb.merit(target.fix.is_moving(), on_coordinate));
        fit
    }

    /// Those that it sees, those that have reported, and itself.
    pub(super) fn nearest_friendlies_m(&self, target_m: Vec3) -> Vec3 {
        let seen = self.live_ground_contacts().filter(|it| it.seen.side() == Some(self.brief.side));
        let reported_m = self.ledger.iter().flat_map(|it| &it.troops).map(|it| it.position_m);
        let nearer = |best_m: Vec3, next_m: Vec3| {
            if horizontal_m(next_m - target_m) < horizontal_m(best_m - target_m) {
                next_m
            } else {
                best_m
            }
        };
        seen.map(|it| it.fix.position_m).chain(reported_m).fold(self.own.position_m, nearer)
    }

    /// No weapon is named if the friendlies are well clear, or so near that no terms would do.
    pub fn terms(&self, exchange: &Exchange, target: &Contact) -> Terms<'a> {
        let (conduct, target_m) = (&self.brief.conduct.jtac.danger_close, target.fix.position_m);
        let friends_m = self.nearest_friendlies_m(target_m);
        let room_m = horizontal_m(friends_m - target_m) - conduct.margin_m;
        let across = || self.across(exchange, target_m, bearing_rad(friends_m - target_m));
        let is_limited = self.brief.safeguards.heading_limits
            && room_m < self.brief.conduct.checks.heading_limits_m;
        let usual = || Terms { headings: is_limited.then(across).flatten(), ..Terms::default() };
        let fit = self.weapons_for(exchange, target);
        let least = fit.iter().copied().min_by(|a, b| a.closest_m.total_cmp(&b.closest_m));
        let Some(weapon) =
            least.filter(|it| room_m < fit[0].danger_close_m && room_m > it.closest_m)
        else {
            return usual();
        };
        let apart_m = |troops: &&Troops| horizontal_m(troops.position_m - friends_m);
        let troops = self.ledger.iter().flat_map(|it| &it.troops);
        let troops = troops.min_by(|a, b| apart_m(a).total_cmp(&apart_m(b)));
        let troops = troops.filter(|it| apart_m(it) < conduct.same_troops_m);
        let distance_m = Offset::between(friends_m, target_m).distance_m;
        let danger_close = troops.filter(|_| room_m < weapon.danger_close_m).zip(Some(distance_m));
        if danger_close.is_none() && (room_m < weapon.danger_close_m || weapon == fit[0]) {
            return usual();
        }
        Terms { weapon: Some(weapon), danger_close, headings: across() }
    }

    /// Of the two ways across, the nearer to the run from the hold that its own limits allow.
    fn across(&self, exchange: &Exchange, target_m: Vec3, line_rad: f64) -> Option<HeadingLimits> {
        let half_rad = self.brief.conduct.jtac.danger_close.half_width_rad;
        let run_rad = bearing_rad(target_m - self.hold_of(exchange)?.position_m);
        let nearer_rad = line_rad + FRAC_PI_2 * wrap_pi(run_rad - line_rad).signum();
        let own = self.jtac()?.attack_headings;
        let middle_rad = [nearer_rad, nearer_rad + PI]
            .into_iter()
            .find(|it| own.is_none_or(|own| own.allow(*it)))?;
        let edge_rad = |wanted_rad: f64, own_rad: Option<f64>| match own {
            Some(own) if !own.allow(wanted_rad) => own_rad,
            Some(_) | None => Some(wrap_two_pi(wanted_rad.to_degrees().round().to_radians())),
        };
        Some(HeadingLimits {
            from_rad: edge_rad(middle_rad - half_rad, own.map(|it| it.from_rad))?,
            to_rad: edge_rad(middle_rad + half_rad, own.map(|it| it.to_rad))?,
        })
    }

    /// `Some(false)` after a refusal. `None` if it has not been asked, or no answer still stands.
    pub fn consent(&self, troops: &Troops) -> Option<bool> {
        let conduct = &self.brief.conduct.jtac.danger_close;
        let (answered_s, is_accepted) = troops.answer?;
        let stands_s = if is_accepted { conduct.accepted_s } else { conduct.refused_s };
        (self.time_s - answered_s < stands_s).then_some(is_accepted)
    }

    /// The question to the leader, if this target needs one now.
    pub fn ask_consent(&self, exchange: &Exchange, target: &Contact) -> Option<Command> {
        let Terms { weapon, danger_close, .. } = self.terms(exchange, target);
        let (troops, distance_m) = danger_close.filter(|(it, _)| self.consent(it).is_none())?;
        let wait_s = self.brief.conduct.jtac.answer_s + 2.0 * self.brief.radio_delay_s;
        let message = Message::DangerClose { weapon: weapon?.kind.clone(), distance_m };
        (troops.asked_s < Some(self.time_s - wait_s)).then(|| Command::Transmit {
            net: Net::Jtac,
            to: troops.group.clone(),
            message,
        })
    }

    /// Whether the brief that the flight has copied will do for this target too.
    pub(super) fn brief_suits(&self, exchange: &Exchange, target: &Contact) -> bool {
        let (Some(remarks), terms) = (&exchange.remarks, self.terms(exchange, target)) else {
            return true;
        };
        let fit = self.weapons_for(exchange, target);
        let is_fit = |kind: &Name| fit.is_empty() || fit.iter().any(|bomb| bomb.kind == *kind);
        let middle_rad = terms.headings.map(|it| it.from_rad + it.width_rad() / 2.0);
        remarks.weapon.as_ref().is_none_or(is_fit)
            && terms.weapon.is_none_or(|bomb| remarks.weapon.as_ref() == Some(&bomb.kind))
            && terms
                .danger_close
                .is_none_or(|(it, _)| remarks.danger_close.as_ref() == Some(&it.group))
            && middle_rad
                .is_none_or(|it| [it, it + PI].iter().any(|it| remarks.restrictions.allow(*it)))
    }

    /// How far friendlies must be from the target: under the brief, or else under the terms to come.
    pub fn friendly_limit_m(&self, exchange: &Exchange, target: &Contact, is_briefed: bool) -> f64 {
        let (named, is_accepted) = match exchange.remarks.as_ref().filter(|_| is_briefed) {
            Some(remarks) => {
                let named = remarks.weapon.as_ref().and_then(|it| self.brief.conduct.bombs.get(it));
                let troops = self.ledger.iter().flat_map(|it| &it.troops);
                let mut its = troops.filter(|it| remarks.danger_close.as_ref() == Some(&it.group));
                (named, its.any(|it| self.consent(it) != Some(false)))
            }
            None => {
                let terms = self.terms(exchange, target);
                (terms.weapon, terms.danger_close.is_some())
            }
        };
        let weapon = named.or_else(|| self.weapons_for(exchange, target).first().copied());
        weapon.map_or(self.brief.rules.danger_close_m, |it| it.friendly_limit_m(is_accepted))
    }
}
