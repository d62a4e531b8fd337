//! The JTAC's laser and smoke, worked beside the main dialogue.

use serde::Serialize;

use super::outlook::Outlook;
use crate::seat::radio::{
    Exchange, MarkKind, Message, agency_calls, jtac_calls, pilot_calls, team_calls,
};
use crate::seat::{Command, Contact, LaserCommand, TrackId};

#[derive(Clone, Default, Serialize)]
pub struct Marker {
    smoked_s: Option<f64>,
}

impl Marker {
    /// Points and switches the laser. Returns the call that this makes due.
    pub fn work(&self, outlook: &Outlook, commands: &mut Vec<Command>) -> Option<Command> {
        use Message::*;
        let (percept, time_s) = (outlook.percept, outlook.percept.time_s);
        let conduct = &outlook.conduct.marking;
        let laser = percept.laser?;
        let mut exchanges = outlook.ledger.exchanges.iter();
        let asking = exchanges.clone().find_map(|exchange| {
            let (since_s, told) = exchange
                .laser
                .filter(|(since_s, _)| time_s - since_s < conduct.longest_lasing_s)?;
            Some((exchange, time_s - since_s, told))
        });
        let target = asking.and_then(|(exchange, ..)| {
            to_lase(outlook, exchange, laser.on.filter(|_| laser.armed))
        });
        commands.extend(target.filter(|_| target != laser.on).map(Command::Designate));
        if laser.armed != target.is_some() {
            commands.push(Command::Laser(if laser.armed {
                LaserCommand::Disarm
            } else {
                LaserCommand::Arm
            }));
        }
        if let Some((exchange, waited_s, told)) = asking {
            let landed =
                percept.sights.last_explosion.is_some_and(|hit| hit.time_s > time_s - waited_s);
            if laser.firing && (!told || exchange.owed == Some(Message::NegativeLaser)) {
                return Some(percept.tell(exchange, Message::Lasing(laser.code)));
            } else if !laser.firing && waited_s > conduct.settling_s && !landed {
                return Some(percept.tell(exchange, Message::Deadeye));
            }
        }
        exchanges.find_map(|exchange| {
            let position_m =
                percept.contact(exchange.confirmed.or(exchange.offered)?)?.fix.position_at(time_s);
            let message = match exchange.owed.as_ref().filter(|_| exchange.read_back)? {
                RequestSmoke => SmokeAway,
                TenSeconds => Stare { code: laser.code, position_m },
                LaserOn | Lasing(_) | Spot | NegativeLaser | Shift | CeaseLaser | Deadeye
                | SmokeAway => return None,
                Abort(_) | Stare { .. } => return None,
                agency_calls!() | pilot_calls!() | jtac_calls!() | team_calls!() => return None,
            };
            Some(percept.tell(exchange, message))
        })
    }

    /// Fires a round if a pilot has asked for one, or if smoke is the briefed mark for `offered`.
    pub fn smoke(
        &mut self,
        outlook: &Outlook,
        offered: Option<&Contact>,
        commands: &mut Vec<Command>,
    ) {
        let (percept, time_s) = (outlook.percept, outlook.percept.time_s);
        let conduct = &outlook.conduct.marking;
        let mut asking = outlook
            .ledger
            .exchanges
            .iter()
            .filter(|exchange| exchange.owed == Some(Message::RequestSmoke));
        let asked =
            asking.find_map(|exchange| percept.contact(exchange.confirmed.or(exchange.offered)?));
        let due = outlook.brief.mark == MarkKind::Smoke
            && self.smoked_s.is_none_or(|last_s| time_s - last_s > conduct.between_smokes_s);
        if let Some(target) = asked.or(offered.filter(|_| due)) {
            commands.push(Command::MarkWithSmoke(
                target.fix.position_at(time_s + conduct.smoke_lead_s).xy(),
            ));
            self.smoked_s = Some(time_s);
        }
    }
}

/// Only ever a live enemy. The spot stays where it is until the pilot calls "shift".
fn to_lase(outlook: &Outlook, exchange: &Exchange, lasing: Option<TrackId>) -> Option<TrackId> {
    let percept = outlook.percept;
    let agreed = exchange
        .confirmed
        .or(exchange.bomb_away.and_then(|(_, target)| target))
        .or(exchange.offered)?;
    let mut enemies = percept
        .live_ground_contacts()
        .filter(|contact| contact.seen.is_hostile_to(percept.brief.side));
    if exchange.owed == Some(Message::Shift) {
        let from_m = percept.contact(agreed)?.fix.position_m;
        let others = enemies.filter(|other| other.id != agreed && outlook.is_safe_now(other));
        let apart_m = |other: &Contact| (other.fix.position_m - from_m).norm();
        return others.min_by(|a, b| apart_m(a).total_cmp(&apart_m(b))).map(|other| other.id);
    }
    let wanted = lasing.unwrap_or(agreed);
    enemies.any(|enemy| enemy.id == wanted).then_some(wanted)
}
