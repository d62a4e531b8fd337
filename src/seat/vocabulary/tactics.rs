//! The parameters of a pilot's plans. `docs/tactics.md` explains each.

use serde::{Deserialize, Serialize};

use crate::affordance::Parameters;
use crate::seat::Delivery;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tactics {
    pub profile: Option<Profile>,
    pub angle_deg: Option<f64>,
    pub height_ft: Option<f64>,
    pub speed_kt: Option<f64>,
    pub ingress: Option<Ingress>,
    pub pattern: Option<Circuit>,
    pub pair: Option<Pair>,
    pub spacing_s: Option<f64>,
    pub weapon: Option<Delivery>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Profile {
    Level,
    Dive,
    PopUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ingress {
    High,
    Low,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Circuit {
    Quickest,
    Racetrack,
    Wheel,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pair {
    Cover,
    Trail,
    Split,
}

impl Tactics {
    pub fn stays_low(&self) -> bool {
        self.ingress.map_or(self.profile == Some(Profile::PopUp), |it| it == Ingress::Low)
    }

    pub fn both_attack(&self) -> bool {
        matches!(self.pair, Some(Pair::Trail | Pair::Split))
    }
}

impl Parameters for Tactics {
    fn over(self, base: Self) -> Self {
        Self {
            profile: self.profile.or(base.profile),
            angle_deg: self.angle_deg.or(base.angle_deg),
            height_ft: self.height_ft.or(base.height_ft),
            speed_kt: self.speed_kt.or(base.speed_kt),
            ingress: self.ingress.or(base.ingress),
            pattern: self.pattern.or(base.pattern),
            pair: self.pair.or(base.pair),
            spacing_s: self.spacing_s.or(base.spacing_s),
            weapon: self.weapon.or(base.weapon),
        }
    }

    fn faults(&self) -> Vec<[String; 2]> {
        let ranges = [
            ("angle_deg", self.angle_deg, 8.0, 45.0),
            ("height_ft", self.height_ft, 800.0, 30_000.0),
            ("speed_kt", self.speed_kt, 150.0, 600.0),
            ("spacing_s", self.spacing_s, 0.0, 600.0),
        ];
        let fault = |(key, given, least, most): (&str, Option<f64>, f64, f64)| {
            let given = given.filter(|it| !(least..=most).contains(it))?;
            Some([format!("`{key}` is {given}, out of range"), format!("use {least} to {most}")])
        };
        ranges.into_iter().filter_map(fault).collect()
    }
}
