//! All that a seat's occupant knows at one instant.

use serde::{Deserialize, Serialize};

use super::radio::{Heard, Ledger, Target};
use super::{
    Brief, Card, Cockpit, Contact, Fix, LaserPanel, Name, Place, RadarPanel, Refusal, Status,
    TrackId, Warning,
};
use crate::geo::Vec3;

/// It borrows the seat's own instruments, so taking one costs almost nothing.
/// Serialised, it is what a user's program is sent: `docs/own-agent.md` gives every field.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Percept<'a, Briefed = Brief> {
    pub time_s: f64,
    #[serde(skip)]
    pub brief: &'a Briefed,
    pub own: Own,
    pub team: Team<'a>,
    /// In order of id. A contact is kept for a while after the sensors lose it.
    #[serde(serialize_with = "Contact::spell_out")]
    pub contacts: &'a [Contact],
    pub sights: &'a Sights,
    pub radio: RadioPanel<'a>,
    pub cockpit: Option<Cockpit<'a>>,
    /// A JTAC's side of the radio dialogue.
    pub ledger: Option<&'a Ledger>,
    pub laser: Option<LaserPanel>,
    pub radar: Option<RadarPanel>,
    pub warnings: &'a [Warning],
    /// What a crew has been told to fire at.
    pub engaging: Option<TrackId>,
    /// The latest command that equipment refused, and when.
    pub refusal: Option<(f64, Refusal)>,
}

/// A percept as the displays take it, live or from a recording.
pub type Shown<'a> = Percept<'a, Card>;

impl<'a> Percept<'a> {
    /// A pilot's JTAC: the one that its agency has given it to, or else the one in its brief.
    pub fn controller(&self) -> Option<&'a Place> {
        self.awarded_controller().or(self.brief.pilot()?.controller.as_ref())
    }

    /// The contact that a description is taken to mean.
    pub fn find(&self, target: &Target) -> Option<TrackId> {
        target.find_among(self.contacts, &self.brief.conduct.reckoning)
    }

    /// `card` is that of its own brief.
    pub fn shown(self, card: &'a Card) -> Shown<'a> {
        let Self { time_s, own, team, contacts, sights, radio, cockpit, ledger, .. } = self;
        let Self { laser, radar, warnings, engaging, refusal, .. } = self;
        Shown {
            time_s,
            brief: card,
            own,
            team,
            contacts,
            sights,
            radio,
            cockpit,
            ledger,
            laser,
            radar,
            warnings,
            engaging,
            refusal,
        }
    }
}

impl<'a> Shown<'a> {
    pub fn controller(&self) -> Option<&'a Place> {
        self.awarded_controller().or(self.brief.flight.as_ref()?.controller.as_ref())
    }
}

impl<'a, Briefed> Percept<'a, Briefed> {
    /// The pilot has checked out, or never had anything to attack with.
    pub fn is_homeward(&self) -> bool {
        let cockpit = self.cockpit.as_ref();
        cockpit
            .is_some_and(|it| it.kneeboard.left_because.is_some() || it.stores.stations.is_empty())
    }

    pub fn own_fix(&self) -> Fix {
        Fix {
            position_m: self.own.position_m,
            velocity_mps: self.own.velocity_mps,
            time_s: self.time_s,
        }
    }

    fn awarded_controller(&self) -> Option<&'a Place> {
        self.cockpit.as_ref()?.kneeboard.tasking.controller.as_ref()
    }

    pub fn contact(&self, id: TrackId) -> Option<&'a Contact> {
        let index = self.contacts.binary_search_by_key(&id, |contact| contact.id).ok()?;
        Some(&self.contacts[index])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Own {
    pub position_m: Vec3,
    pub velocity_mps: Vec3,
    pub heading_rad: f64,
    pub status: Status,
    /// Inside a vehicle of another group.
    pub is_riding: bool,
    pub is_in_cover: bool,
}

/// One's place in the chain of command, which closes up over losses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Team<'a> {
    /// The leader of one's flight or group; for a leader, of the squadron, and then of the force.
    pub commander: Option<&'a Name>,
    pub leads: bool,
    /// The member next ahead in the column or formation, if it is a contact.
    pub ahead: Option<TrackId>,
    /// Members of one's flight or group who are left, oneself included.
    pub strength: usize,
    /// How many of those are ahead of oneself in its order.
    pub place: usize,
}

/// Things seen that are not contacts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sights {
    pub smoke_marks_m: Vec<Vec3>,
    pub last_explosion: Option<Fix>,
    /// The latest shot or missile seen coming at oneself, and where from.
    pub incoming: Option<Incoming>,
    /// What a civilian senses of the fighting near by.
    pub danger: Option<Danger>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Danger {
    /// 1 where a bomb has just burst.
    pub level: f64,
    /// Where most of it seems to come from.
    pub from_m: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Incoming {
    pub from_m: Vec3,
    pub time_s: f64,
    pub missile: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RadioPanel<'a> {
    /// The latest calls said or heard, oldest first.
    pub log: &'a [Heard],
    /// A call of one's own is being said, or waits for its channel.
    pub speaking: bool,
    /// Someone is talking on one of this seat's channels.
    pub busy: bool,
}

impl<'a> RadioPanel<'a> {
    /// The calls after the one numbered `serial`. Numbering starts at 1.
    pub fn after(&self, serial: u32) -> &'a [Heard] {
        let new = self.log.iter().rev().take_while(|heard| heard.serial > serial).count();
        &self.log[self.log.len() - new..]
    }
}
