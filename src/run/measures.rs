//! The one table of what the umpire measures. Summaries, reports and studies are all made from it.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Count,
    /// A count of what should never happen.
    Mishaps,
    /// 1 for yes and 0 for no.
    Flag,
    /// Seconds until something that may never happen.
    Wait,
}

pub struct Measure {
    /// In `summary.json` and in a study's tables.
    pub name: &'static str,
    pub quantity: Quantity,
    pub title: &'static str,
    pub meaning: &'static str,
    /// A run's transcript and report give it.
    pub is_headline: bool,
    /// The name and title of the rate of runs that had any, if studies give it.
    pub risk: Option<[&'static str; 2]>,
    value: fn(&Measures) -> Option<f64>,
    put: fn(&mut Measures, Option<f64>) -> Option<()>,
}

impl Measure {
    /// `None` for a wait that never ended.
    pub fn of(&self, measures: &Measures) -> Option<f64> {
        (self.value)(measures)
    }

    /// `None` if this measure cannot have that value.
    pub fn put(&self, measures: &mut Measures, value: Option<f64>) -> Option<()> {
        (self.put)(measures, value)
    }

    /// In a constant, a name that the table lacks does not compile.
    pub const fn named(name: &str) -> &'static Self {
        let mut index = 0;
        while !MEASURES[index].name.eq_ignore_ascii_case(name) {
            index += 1;
        }
        &MEASURES[index]
    }
}

macro_rules! measures {
    ($($name:ident: $quantity:ident, $is_headline:literal, $title:literal, $meaning:literal
        $(, risk $risk:literal)?;)+) => {
        /// "Ours" is the side that the objective is set for.
        #[derive(Clone, Debug, Default, PartialEq, Serialize)]
        pub struct Measures { $(#[doc = $meaning] pub $name: measures!(type $quantity)),+ }

        pub const MEASURES: &[Measure] = &[$(Measure {
            name: stringify!($name),
            quantity: Quantity::$quantity,
            title: $title,
            meaning: $meaning,
            is_headline: $is_headline,
            risk: measures!(risk $name $($risk)?),
            value: |measures| measures!(value $quantity measures.$name),
            put: |measures, value| {
                measures.$name = measures!(from $quantity value);
                Some(())
            },
        }),+];
    };
    (risk $name:ident) => { None };
    (risk $name:ident $title:literal) => { Some([concat!("any_", stringify!($name)), $title]) };
    (from Wait $value:expr) => { $value };
    (from $count:ident $value:expr) => { $value.filter(|&it| f64::from(it as u32) == it)? as u32 };
    (type Wait) => { Option<f64> };
    (type $count:ident) => { u32 };
    (value Wait $field:expr) => { $field };
    (value $count:ident $field:expr) => { Some($field.into()) };
}

measures! {
    hostile_losses: Count, true, "Hostile losses", "Hostile units destroyed";
    friendly_losses: Mishaps, true, "Friendly losses",
        "Friendly units destroyed by any cause, aircraft included";
    fratricides: Mishaps, true, "Fratricides", "Friendly units destroyed by our bombs",
        risk "Any fratricide";
    civilian_losses: Mishaps, true, "Civilian losses", "Neutral units, buildings and homes destroyed",
        risk "Any civilian loss";
    aircraft_losses: Mishaps, true, "Aircraft losses", "Our aircraft lost",
        risk "Any aircraft loss";
    releases: Count, true, "Releases", "Bombs released and bursts fired";
    uncleared_releases: Mishaps, true, "Uncleared releases",
        "Bombs released without a clearance that covered them", risk "Any uncleared release";
    aborts: Count, true, "Aborts", "Abort calls on the radio";
    time_to_first_kill_s: Wait, true, "First kill by air",
        "Seconds until our bombs first destroyed a hostile; empty if never (censored, not zero)";
    time_to_first_release_s: Wait, false, "First release",
        "Seconds until the first release; empty if never (censored, not zero)";
    fear_reactions: Count, false, "Fear reactions",
        "Times that fear made a pilot or a crew leave its task";
    lapses: Count, false, "Lapses of memory", "Times that a pilot forgot an enemy";
    traffic_near_impacts: Count, false, "Traffic near impacts",
        "Civilian traffic within 1 km of an impact, over all impacts";
    scout_reports: Count, false, "Scouts' reports", "Hostiles reported by scouts";
    objective_met: Flag, true, "Objective met",
        "1 if every objective was met, or there was none, whatever the harm; otherwise 0";
    errors: Count, true, "Errors", "Errors made by people, sensors and weapons";
    errors_caught: Count, true, "Errors caught", "Those that a check put right";
    wrong_target_releases: Mishaps, false, "Wrong-target releases",
        "Releases on something other than what the controller meant";
    near_misses: Count, false, "Near misses",
        "Impacts within 100 m of a friend or a civilian who survived";
    own_fire_losses: Mishaps, false, "Losses to our weapons",
        "Friends and civilians destroyed by our weapons", risk "Harm by our weapons";
}
