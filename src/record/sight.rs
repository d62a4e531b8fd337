//! What a recording gives back of one seat at one instant.

use crate::geo::Tick;
use crate::run::Run;
use crate::seat::radio::Kneeboard;
use crate::seat::{
    Card, Cockpit, Contact, FlightData, FlirPanel, LaserPanel, Own, Percept, RadarPanel,
    RadioPanel, Reasoning, Shown, Sights, StoresPanel, Team, TrackId, Warning,
};
use crate::sim::BodyFrame;

#[derive(Clone, Debug, PartialEq)]
pub struct Reasons {
    /// When they were taken down. A crew's are those of its last change of intention.
    pub as_of: Tick,
    /// `None` once the agent has been destroyed.
    pub reasoning: Option<Reasoning>,
    /// What most keeps a pilot from attacking.
    pub hindrance: Option<String>,
}

impl Reasons {
    /// After a step.
    pub fn of(run: &Run, seat: usize) -> Self {
        let as_of = Tick(run.tick().0.saturating_sub(1));
        Self { as_of, reasoning: run.reasoning(seat), hindrance: run.hindrance(seat) }
    }
}

/// All that a seat's displays show. Its own position and attitude are the frame's.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    pub contacts: Vec<Contact>,
    pub panels: Option<Panels>,
    pub heading_rad: f64,
    pub sights: Sights,
    pub laser: Option<LaserPanel>,
    pub radar: Option<RadarPanel>,
    pub warnings: Vec<Warning>,
    pub engaging: Option<TrackId>,
}

#[derive(Clone, Debug)]
pub struct Panels {
    pub flight: FlightData,
    pub height_above_ground_m: f64,
    pub flir: FlirPanel,
    pub stores: StoresPanel,
    pub kneeboard: Kneeboard,
}

impl Sight {
    pub fn of(percept: &Percept) -> Self {
        Self {
            contacts: percept.contacts.to_vec(),
            panels: percept.cockpit.as_ref().map(|cockpit| Panels {
                flight: cockpit.flight,
                height_above_ground_m: cockpit.height_above_ground_m,
                flir: cockpit.flir.clone(),
                stores: cockpit.stores.clone(),
                kneeboard: cockpit.kneeboard.clone(),
            }),
            heading_rad: percept.own.heading_rad,
            sights: percept.sights.clone(),
            laser: percept.laser,
            radar: percept.radar,
            warnings: percept.warnings.to_vec(),
            engaging: percept.engaging,
        }
    }

    /// A pilot's flight instruments, without position, velocity or attitude.
    pub fn flight(&self) -> Option<&FlightData> {
        Some(&self.panels.as_ref()?.flight)
    }

    /// As the displays take it. The radio's log is empty: the trace holds calls as events.
    pub fn shown<'a>(&'a self, card: &'a Card, body: &BodyFrame, time_s: f64) -> Shown<'a> {
        let BodyFrame { position_m, velocity_mps, attitude, status, .. } = *body;
        Shown {
            time_s,
            brief: card,
            own: Own {
                position_m,
                velocity_mps,
                heading_rad: self.heading_rad,
                status,
                is_riding: false,
                is_in_cover: false,
            },
            team: Team { commander: None, leads: false, ahead: None, strength: 1, place: 0 },
            contacts: &self.contacts,
            sights: &self.sights,
            radio: RadioPanel { log: &[], speaking: false, busy: false },
            cockpit: self.panels.as_ref().map(|panels| Cockpit {
                flight: FlightData { position_m, velocity_mps, attitude, ..panels.flight },
                height_above_ground_m: panels.height_above_ground_m,
                flir: &panels.flir,
                stores: &panels.stores,
                kneeboard: &panels.kneeboard,
            }),
            ledger: None,
            laser: self.laser,
            radar: self.radar,
            warnings: &self.warnings,
            engaging: self.engaging,
            refusal: None,
        }
    }
}
