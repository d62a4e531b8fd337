//! How each of a mission's aims stands.

use serde::Serialize;

use crate::geo::{Tick, clock};
use crate::mission::{Aim, AimKind, Setup};
use crate::seat::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AimState {
    Open,
    Met,
    Failed,
}

/// One aim, as a summary gives it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AimReport {
    /// The name of its table.
    pub objective: Name,
    pub aim: String,
    pub state: AimState,
    pub score: String,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Score {
    /// Those to be stopped that were destroyed from the air in time, or those protected that were lost.
    pub count: u32,
    /// Those to be stopped that were destroyed otherwise.
    pub otherwise: u32,
    /// Those to be stopped that were destroyed from the air too late.
    pub late: u32,
    /// The groups that finished their routes in time, and when.
    pub arrived: Vec<(Name, Tick)>,
    /// A group that was to arrive.
    wiped_out: Option<Name>,
}

impl Aim {
    fn is_overdue(&self, now: Tick) -> bool {
        self.by.is_some_and(|by| now > by)
    }
}

impl Score {
    /// `is_last` says that its group has nobody left.
    pub fn note_loss(&mut self, aim: &Aim, group: &Name, by_us: bool, is_last: bool, now: Tick) {
        let is_late = aim.is_overdue(now) || !self.arrived.is_empty();
        match aim.kind {
            _ if !aim.groups.contains(group) => {}
            AimKind::Stop if is_late => self.late += u32::from(by_us),
            AimKind::Stop if by_us => self.count += 1,
            AimKind::Stop => self.otherwise += 1,
            AimKind::Protect => self.count += u32::from(!aim.is_overdue(now)),
            AimKind::Arrive if is_last && !self.has_arrived(group) => {
                self.wiped_out = Some(group.clone())
            }
            AimKind::Arrive => {}
        }
    }

    pub fn note_arrival(&mut self, aim: &Aim, group: &Name, now: Tick) {
        let counts =
            aim.kind == AimKind::Stop || (aim.kind == AimKind::Arrive && !aim.is_overdue(now));
        if counts && aim.groups.contains(group) && !self.has_arrived(group) {
            self.arrived.push((group.clone(), now));
        }
    }

    fn has_arrived(&self, group: &Name) -> bool {
        self.arrived.iter().any(|(name, _)| name == group)
    }

    /// `is_safe` says that nothing is left that could harm those who are protected.
    pub fn state(&self, aim: &Aim, setup: &Setup, now: Tick, is_safe: bool) -> AimState {
        let is_over = aim.is_overdue(now) || now >= setup.duration;
        let (is_met, has_failed) = match aim.kind {
            AimKind::Stop => (self.count >= aim.count, is_over || !self.arrived.is_empty()),
            AimKind::Protect => {
                (self.count <= aim.count && (is_over || is_safe), self.count > aim.count)
            }
            AimKind::Arrive => {
                (self.arrived.len() == aim.groups.len(), is_over || self.wiped_out.is_some())
            }
        };
        match (is_met, has_failed) {
            (true, _) => AimState::Met,
            (false, true) => AimState::Failed,
            (false, false) => AimState::Open,
        }
    }

    pub fn words(&self, aim: &Aim) -> String {
        let (names, count, limit) = (aim.names(), self.count, aim.count);
        let by = aim.by.map(|by| format!(" by {}", clock(by.seconds()))).unwrap_or_default();
        match aim.kind {
            AimKind::Stop => {
                let others = match self.otherwise {
                    0 => String::new(),
                    lost => format!(" and {lost} otherwise"),
                };
                format!("{names} lost {count} to air attack{by} ({limit} needed){others}")
            }
            AimKind::Protect => format!("{names} lost {count}{by} ({limit} allowed)"),
            AimKind::Arrive => {
                let fate = |group: &Name| match self.arrived.iter().find(|(name, _)| name == group)
                {
                    Some((_, tick)) => format!("{group} arrived at {}", clock(tick.seconds())),
                    None if self.wiped_out.as_ref() == Some(group) => {
                        format!("{group} was destroyed on its way")
                    }
                    None => format!("{group} had not arrived{by}"),
                };
                Vec::from_iter(aim.groups.iter().map(fate)).join(", ")
            }
        }
    }
}
