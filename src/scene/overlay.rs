//! What an observer can lay over the world: the truth, and one seat's hold on it.

use std::f64::consts::TAU;

use crate::geo::math::tan;
use crate::geo::{Vec3, bearing_rad, level_direction};
use crate::seat::{Options, Percept, RadarMode, Reasoning, Sensor, Shown, Side};
use crate::sim::{BodyFrame, Frame};

/// A sensor or a radio call is shown for this long after it last had something.
const RECENT_S: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumIter)]
pub enum Layer {
    Callsigns,
    #[strum(to_string = "Sensor volumes")]
    Volumes,
    #[strum(to_string = "Affordance arcs")]
    Affordances,
    #[strum(to_string = "Physical: motion and height")]
    Physical,
    #[strum(to_string = "Visual: what the eyes hold")]
    Visual,
    #[strum(to_string = "Infra-red: what the FLIR holds")]
    Infrared,
    #[strum(to_string = "Radar: what the radar holds")]
    Radar,
    #[strum(to_string = "Laser: beams and codes")]
    Laser,
    #[strum(to_string = "Radio: the latest calls")]
    Radio,
    #[strum(to_string = "Team: who leads whom")]
    Team,
}

/// What an annotation means, for whoever chooses its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Of(Side),
    Sensed(Sensor),
    Laser,
    Plain,
    Afforded,
    Blocked,
}

/// A line through some points, with words at its last.
#[derive(Clone, Debug, PartialEq)]
pub struct Annotation {
    pub through_m: Vec<Vec3>,
    pub words: String,
    pub tone: Tone,
}

pub struct Subject<'a> {
    pub frame: &'a Frame,
    /// The seat whose sensors, radio and reasoning are shown.
    pub percept: &'a Shown<'a>,
    pub reasoning: Option<&'a Reasoning>,
    /// Every seat's.
    pub percepts: &'a [Percept<'a>],
}

fn line(through_m: impl Into<Vec<Vec3>>, tone: Tone) -> Annotation {
    Annotation { through_m: through_m.into(), words: String::new(), tone }
}

fn arc(from_m: Vec3, to_m: Vec3, tone: Tone) -> Annotation {
    let rise_m = Vec3::z() * (0.6 * (to_m - from_m).norm());
    let along = (0..=16).map(|step| f64::from(step) / 16.0);
    line(
        along.map(|at| from_m.lerp(&to_m, at) + rise_m * (at * (1.0 - at))).collect::<Vec<_>>(),
        tone,
    )
}

impl Subject<'_> {
    pub fn annotations(&self, layer: Layer) -> Vec<Annotation> {
        let bodies = self.frame.present();
        match layer {
            Layer::Callsigns => bodies
                .map(|body| Annotation {
                    words: body.name.to_string(),
                    ..line([body.position_m], Tone::Of(body.side))
                })
                .collect(),
            Layer::Volumes => {
                bodies.flat_map(|body| [flir_volume(body), radar_volume(body)]).flatten().collect()
            }
            Layer::Affordances => self.affordances(),
            Layer::Physical => bodies.flat_map(motion).collect(),
            Layer::Visual => self.held_by(Sensor::Eyes),
            Layer::Infrared => self.held_by(Sensor::Flir),
            Layer::Radar => self.held_by(Sensor::Radar),
            Layer::Laser => (self.frame.lasers.iter())
                .map(|beam| Annotation {
                    words: beam.code.to_string(),
                    ..line([beam.from_m, beam.spot_m], Tone::Laser)
                })
                .collect(),
            Layer::Radio => self.calls(),
            Layer::Team => {
                self.percepts.iter().filter_map(|seat| self.to_commander(seat)).collect()
            }
        }
    }

    /// A flight's name finds its leader.
    fn position_of(&self, name: &str) -> Option<Vec3> {
        let seat = (self.percepts.iter().map(|percept| percept.brief))
            .find(|brief| brief.callsign == name || brief.unit.group == name)?;
        Some(self.frame.bodies.iter().find(|body| body.name == seat.callsign)?.position_m)
    }

    fn own_m(&self) -> Vec3 {
        self.position_of(&self.percept.brief.callsign).unwrap_or(self.percept.own.position_m)
    }

    fn held_by(&self, sensor: Sensor) -> Vec<Annotation> {
        let (time_s, own_m) = (self.percept.time_s, self.own_m());
        (self.percept.contacts.iter().filter(|one| one.sensed_since(sensor, time_s - RECENT_S)))
            .map(|contact| line([own_m, contact.fix.position_at(time_s)], Tone::Sensed(sensor)))
            .collect()
    }

    fn affordances(&self) -> Vec<Annotation> {
        let contacts = self.reasoning.iter().flat_map(|reasoning| &reasoning.contacts);
        let nearest_miss = |options: &Options| {
            let blocked = options.blocked.iter().min_by_key(|blocked| blocked.by.len())?;
            Some(format!("{}: not {}", blocked.affordance, blocked.by.first()?).replace('_', " "))
        };
        let own_m = self.own_m();
        contacts
            .filter_map(|contact| {
                let (words, tone) = match contact.options.affords.first() {
                    Some(affordance) => (affordance.replace('_', " "), Tone::Afforded),
                    None => (nearest_miss(&contact.options)?, Tone::Blocked),
                };
                Some(Annotation { words, ..arc(own_m, contact.position_m, tone) })
            })
            .collect()
    }

    fn calls(&self) -> Vec<Annotation> {
        let percept = self.percept;
        (percept.radio.log.iter().filter(|heard| heard.time_s > percept.time_s - RECENT_S))
            .filter_map(|heard| {
                let (from_m, to_m) =
                    (self.position_of(&heard.call.from)?, self.position_of(&heard.call.to)?);
                Some(Annotation {
                    words: format!("from {}", heard.call.from),
                    ..arc(from_m, to_m, Tone::Plain)
                })
            })
            .collect()
    }

    fn to_commander(&self, seat: &Percept) -> Option<Annotation> {
        let ends_m =
            [self.position_of(&seat.brief.callsign)?, self.position_of(seat.team.commander?)?];
        Some(arc(ends_m[0], ends_m[1], Tone::Of(seat.brief.side)))
    }
}

/// Where it will be in ten seconds, and a plumb line to sea level under anything that flies.
fn motion(body: &BodyFrame) -> Vec<Annotation> {
    let (at_m, tone) = (body.position_m, Tone::Of(body.side));
    let plumb = body.aircraft.as_ref().map(|_| line([at_m, at_m.xy().push(0.0)], tone));
    [line([at_m, at_m + body.velocity_mps * 10.0], tone)].into_iter().chain(plumb).collect()
}

fn flir_volume(body: &BodyFrame) -> Option<Annotation> {
    let aircraft = body.aircraft.as_ref()?;
    let (apex_m, sight_m) = (body.position_m, aircraft.flir_aim_m - body.position_m);
    let half_m = sight_m.norm() * tan(aircraft.flir_field_rad / 2.0);
    let right_m = sight_m.cross(&Vec3::z()).try_normalize(1e-9)? * half_m;
    let up_m = right_m.cross(&sight_m.normalize());
    let [a, b, c, d] = [right_m + up_m, right_m - up_m, -right_m - up_m, up_m - right_m]
        .map(|corner_m| aircraft.flir_aim_m + corner_m);
    Some(line([apex_m, a, b, apex_m, c, d, apex_m, a, d, c, b], Tone::Sensed(Sensor::Flir)))
}

fn radar_volume(body: &BodyFrame) -> Option<Annotation> {
    let radar = body.radar.filter(|radar| radar.mode != RadarMode::Standby)?;
    let heading_rad = bearing_rad(body.attitude * Vec3::x());
    let edge_m =
        |off_rad: f64| body.position_m + level_direction(heading_rad + off_rad) * radar.range_m;
    let rim_m = (-16..=16).map(|step| edge_m(radar.azimuth_rad * f64::from(step) / 16.0));
    let apex_m = (radar.azimuth_rad < 0.49 * TAU).then_some(body.position_m);
    let outline_m: Vec<_> = apex_m.into_iter().chain(rim_m).chain(apex_m).collect();
    Some(line(outline_m, Tone::Sensed(Sensor::Radar)))
}
