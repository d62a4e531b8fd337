//! What all of a mission's actors have in common: the place, the weather and the rules.

use std::sync::Arc;

use super::built::each;
use super::error_model::ErrorLevel;
use super::file::{MissionFile, RulesTable, SafeguardsTable, WeatherTable};
use super::key::Key;
use super::models::{Models, UnitModel};
use super::people;
use super::site::Site;
use super::sources::Shelf;
use crate::geo::math::cos;
use crate::geo::units::{METRES_PER_FOOT, MPS_PER_KNOT};
use crate::geo::{Vec2, level_direction};
use crate::seat::conduct::Conduct;
use crate::seat::{
    Brief, CloudLayer, Duty, EngagementRules, Gaps, Name, Nature, NoStrike, Safeguards, Side, Unit,
    Weather,
};

/// What every actor is built against.
pub struct Backdrop<'a> {
    pub site: Site,
    pub models: &'a Models,
    pub weather: Weather,
    pub nature: Nature,
    pub conduct: Arc<Conduct>,
    pub error_level: ErrorLevel,
    rules: EngagementRules,
    safeguards: Safeguards,
    no_strike: Arc<[NoStrike]>,
    magnetic_variation_rad: f64,
}

impl<'a> Backdrop<'a> {
    pub fn new(file: &'a MissionFile, root: &Key, shelf: &mut Shelf) -> Self {
        let variation_deg =
            root.number("magnetic_variation_deg", file.magnetic_variation_deg, -180.0..=180.0);
        let hour =
            file.time_of_day.as_ref().and_then(|time| hour(&root.child("time_of_day"), time));
        let declination_rad =
            file.date.as_ref().and_then(|date| declination_rad(&root.child("date"), date));
        let weather = Weather {
            declination_rad: declination_rad.unwrap_or(0.0),
            ..weather(&root.child("weather"), &file.weather, hour.unwrap_or(10.0))
        };
        let rules = engagement_rules(&root.child("rules"), &file.rules);
        let site = Site::new(shelf, root, file);
        let areas = each(root, "no_strike", &file.no_strike, |key, area| site.circle(key, area));
        let error_level = file.people.error.map(|word| word.0).unwrap_or_default();
        Self {
            error_level,
            safeguards: safeguards(&file.safeguards),
            weather,
            nature: people::usual(&file.models, &root.child("people"), &file.people),
            conduct: Arc::new(file.models.conduct(rules.danger_close_m, error_level)),
            rules,
            no_strike: areas.into_iter().filter_map(|(_, area)| area).collect(),
            magnetic_variation_rad: variation_deg.unwrap_or(0.0).to_radians(),
            models: &file.models,
            site,
        }
    }

    pub fn brief(&self, callsign: Name, side: Side, unit: Unit, duty: Duty) -> Brief {
        Brief {
            callsign,
            side,
            unit,
            map: *self.site.map(),
            terrain: Arc::clone(&self.site.terrain),
            magnetic_variation_rad: self.magnetic_variation_rad,
            weather: self.weather,
            radio_delay_s: 0.0,
            rules: self.rules,
            safeguards: self.safeguards,
            no_strike: self.no_strike.clone(),
            points: self.site.places(),
            nature: self.nature,
            conduct: Arc::clone(&self.conduct),
            duty,
        }
    }

    /// One of the bundled kinds of unit, which a mission can change but not remove.
    pub fn model(&self, kind: &str) -> Option<UnitModel> {
        self.models.units.get(kind).cloned()
    }

    /// A table's `altitude_ft` in metres, if it is above the ground at each of `over_m`.
    pub fn altitude_m(&self, key: &Key, altitude_ft: Option<f64>, over_m: &[Vec2]) -> Option<f64> {
        key.require("altitude_ft", "16000");
        let altitude_ft = key.number("altitude_ft", altitude_ft, -1_500.0..=80_000.0)?;
        let heights_m = over_m.iter().map(|&point_m| self.site.terrain.height_m(point_m));
        let ground_ft = heights_m.fold(f64::MIN, f64::max) / METRES_PER_FOOT;
        key.child("altitude_ft").check(
            altitude_ft > ground_ft,
            format!("{altitude_ft} ft is below the ground, which is at {ground_ft:.0} ft there"),
            "raise it: altitudes are above sea level",
        )?;
        Some(altitude_ft * METRES_PER_FOOT)
    }
}

fn hour(key: &Key, time: &str) -> Option<f64> {
    let (hours, minutes) = time.trim().split_once(':').unwrap_or_default();
    match (hours.parse::<u8>(), minutes.parse::<u8>()) {
        (Ok(hours @ 0..24), Ok(minutes @ 0..60)) => {
            Some(f64::from(hours) + f64::from(minutes) / 60.0)
        }
        _ => {
            key.refuse(format!("`{time}` is not a time of day"), "write \"HH:MM\", as in \"18:30\"")
        }
    }
}

/// The sun's, to within about a degree.
fn declination_rad(key: &Key, date: &str) -> Option<f64> {
    const MONTH_DAYS: [u32; 12] = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    const TILT_RAD: f64 = 23.44f64.to_radians();
    const SOLSTICE_DAY: f64 = 173.0;
    let parts: Option<Vec<u32>> = date.trim().split('-').map(|it| it.parse().ok()).collect();
    match parts.as_deref() {
        Some(&[year, 2, 29]) if !year.is_multiple_of(4) => {
            key.refuse(format!("`{date}` is not a date"), "that year is no leap year")
        }
        Some(&([1000..=9999, month @ 1..=12, day] | [month @ 1..=12, day]))
            if (1..=MONTH_DAYS[month as usize - 1]).contains(&day) =>
        {
            let day = day + MONTH_DAYS[..month as usize - 1].iter().sum::<u32>();
            Some(TILT_RAD * cos((f64::from(day) - SOLSTICE_DAY) / 365.25 * std::f64::consts::TAU))
        }
        _ => key.refuse(
            format!("`{date}` is not a date"),
            "write \"YYYY-MM-DD\", as in \"2027-06-21\"",
        ),
    }
}

fn weather(key: &Key, table: &WeatherTable, hour: f64) -> Weather {
    let from_deg = key.number("wind_from_deg", table.wind_from_deg, 0.0..=360.0).unwrap_or(0.0);
    let wind_kt = key.number("wind_kt", table.wind_kt, 0.0..=200.0).unwrap_or(0.0);
    let turbulence_kt = key.number("turbulence_kt", table.turbulence_kt, 0.0..=50.0);
    let visibility_km = key.number("visibility_km", table.visibility_km, 0.001..=1_000.0);
    Weather {
        visibility_m: visibility_km.unwrap_or(30.0) * 1000.0,
        wind_mps: -level_direction(from_deg.to_radians()) * wind_kt * MPS_PER_KNOT,
        turbulence_mps: turbulence_kt.unwrap_or(0.0) * MPS_PER_KNOT,
        cloud: cloud(key, table),
        hour,
        declination_rad: 0.0,
    }
}

fn cloud(key: &Key, table: &WeatherTable) -> Option<CloudLayer> {
    if table.cloud_top_ft.or(table.cloud_oktas).or(table.cloud_width_km).is_some() {
        key.require("cloud_base_ft", "8000");
    }
    let base_ft = key.number("cloud_base_ft", table.cloud_base_ft, 0.0..=80_000.0);
    let lowest_top_ft = base_ft.unwrap_or(0.0) + 1.0;
    let top_ft = key.number("cloud_top_ft", table.cloud_top_ft, lowest_top_ft..=90_000.0);
    let oktas = key.number("cloud_oktas", table.cloud_oktas, 0.0..=8.0).unwrap_or(8.0);
    let width_km = key.number("cloud_width_km", table.cloud_width_km, 0.5..=20.0).unwrap_or(1.4);
    let gaps = (oktas < 8.0).then_some(Gaps { cover: oktas / 8.0, cell_m: width_km * 1000.0 });
    let base_ft = base_ft.filter(|_| oktas > 0.0)?;
    let top_ft = top_ft.unwrap_or(base_ft + 2_000.0);
    Some(CloudLayer { base_m: base_ft * METRES_PER_FOOT, top_m: top_ft * METRES_PER_FOOT, gaps })
}

fn engagement_rules(key: &Key, table: &RulesTable) -> EngagementRules {
    let distance_m = |name, given| key.number(name, given, 0.0..=100_000.0);
    EngagementRules {
        civilian_clearance_m: distance_m("civilian_clearance_m", table.civilian_clearance_m)
            .unwrap_or(150.0),
        danger_close_m: distance_m("danger_close_m", table.danger_close_m).unwrap_or(300.0),
    }
}

fn safeguards(table: &SafeguardsTable) -> Safeguards {
    Safeguards {
        read_back: table.read_back.unwrap_or(true),
        grid_check: table.grid_check.unwrap_or(true),
        tally_check: table.tally_check.unwrap_or(true),
        two_observers: table.two_observers.unwrap_or(false),
        fresh_positions: table.fresh_positions.unwrap_or(true),
        heading_limits: table.heading_limits.unwrap_or(false),
        late_abort: table.late_abort.unwrap_or(true),
    }
}
