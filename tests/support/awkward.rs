//! Makes valid but awkward missions from a seed: a convoy on a valley road, with two to five twists.

use std::sync::Arc;

use talkon::geo::units::METRES_PER_FOOT;
use talkon::geo::{Dice, DiceKey, Seed, Vec2, level_direction};
use talkon::terrain::{HeightGrid, Terrain};
use toml::{Table, Value, toml};

use crate::generator::{LEGS, centred, find_post, find_road};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Twist {
    TwoShip,
    FourShip,
    TwoFlights,
    LowCloud,
    Wind,
    Night,
    FastConvoy,
    Traffic,
    FriendsAdvance,
    HeavyBombs,
    LongStep,
    BadRadio,
    Runway,
    LowFuel,
    HighStart,
    LowStart,
    JtacLaser,
    ControlType,
    Haze,
    AirDefence,
    /// Four flights share one hold and one height, and the runway if there is one.
    Crowd,
    TwoJtacs,
    MissilesNearHold,
    Shaken,
    Smoke,
    AttackHeadings,
    ShortRunway,
    // From here on are the weapons and tactics, which one mission in three has on top of the rest.
    Gun,
    SatelliteBombs,
    UnguidedBombs,
    Dive,
    LowIngress,
    BothShoot,
    JtacTactics,
    /// Friendly troops beside the road, whom the JTAC protects.
    Troops,
}

pub struct Awkward {
    pub twists: Vec<Twist>,
    /// It has no `terrain` key.
    pub text: String,
}

struct Maker {
    terrain: Terrain,
    dice: Dice,
    twists: Vec<Twist>,
    road_m: Vec<Vec2>,
}

/// By its seed, one mission in three has a runway start, and one in three a gale.
pub fn awkward(grid: &Arc<HeightGrid>, seed: u64, always: &[Twist]) -> Awkward {
    let (terrain, mut dice) =
        (centred(grid), Seed(seed).dice(DiceKey::of("awkward"), "mission", 0));
    // A site for a runway is found about three times in four.
    let by_seed = [(Twist::Runway, seed / 3 % 9 < 4), (Twist::Wind, (seed / 27).is_multiple_of(3))];
    let all = <Twist as strum::VariantArray>::VARIANTS.iter().copied();
    let (mut rest, further): (Vec<Twist>, Vec<Twist>) =
        all.filter(|it| by_seed.iter().all(|(by, _)| by != it)).partition(|it| *it < Twist::Gun);
    let mut twists = always.to_vec();
    twists.extend(by_seed.iter().filter(|(_, is_due)| *is_due).map(|(twist, _)| twist));
    for _ in 0..dice.between(2.0, 6.0) as usize {
        twists.push(rest.swap_remove(dice.between(0.0, rest.len() as f64) as usize));
    }
    let mut own_dice = Seed(seed).dice(DiceKey::of("awkward"), "further", 0);
    if own_dice.chance(1.0 / 3.0) {
        twists.extend(
            [(); 2].map(|()| further[own_dice.between(0.0, further.len() as f64) as usize]),
        );
    }
    twists.sort();
    twists.dedup();
    let road_m =
        std::iter::repeat_with(|| find_road(&terrain, &mut dice)).flatten().next().unwrap();
    let mut maker = Maker { terrain, dice, twists, road_m };
    let text = maker.mission().to_string();
    Awkward { twists: maker.twists, text }
}

fn towards(heading_deg: f64) -> Vec2 {
    level_direction(heading_deg.to_radians()).xy()
}

fn in_hundreds_ft(height_m: f64) -> f64 {
    (height_m / METRES_PER_FOOT / 100.0).round() * 100.0
}

impl Maker {
    fn has(&self, twist: Twist) -> bool {
        self.twists.contains(&twist)
    }

    fn whole(&mut self, from: f64, below: f64) -> f64 {
        self.dice.between(from, below).floor()
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.whole(0.0, choices.len() as f64) as usize]
    }

    fn place(&self, point_m: Vec2) -> Value {
        let place = self.terrain.map().lat_lon(point_m);
        [place.lat_deg, place.lon_deg].map(|degrees| (degrees * 1e5).round() / 1e5).to_vec().into()
    }

    fn around(&mut self, centre_m: Vec2, least_m: f64, most_m: f64) -> Vec2 {
        centre_m + towards(self.dice.between(0.0, 360.0)) * self.dice.between(least_m, most_m)
    }

    fn beside_road(&mut self, least_m: f64, most_m: f64) -> Value {
        let on_road_m = self.one_of(&self.road_m.clone());
        let point_m = self.around(on_road_m, least_m, most_m);
        self.place(point_m)
    }

    fn mission(&mut self) -> Table {
        let mut mission = toml! {
            duration_s = 2400
            people = { error = "none" }
            objective = { stop = "Column", losses = 3 }
        };
        let (mut flights, mut jtacs, mut groups) = (Table::new(), Table::new(), self.groups());
        let runway = self.has(Twist::Runway).then(|| self.runway()).flatten();
        let names = match (self.has(Twist::Crowd), self.has(Twist::TwoFlights)) {
            (true, _) => &["Talon", "Viper", "Hawg", "Sabre"][..],
            (_, two) if two || self.has(Twist::TwoJtacs) => &["Talon", "Viper"],
            _ => &["Talon"],
        };
        let controllers = &["Anvil", "Hammer"][..1 + usize::from(self.has(Twist::TwoJtacs))];
        for name in controllers {
            jtacs.insert(name.to_string(), self.jtac().into());
        }
        let shares_hold = self.has(Twist::Crowd) || self.dice.chance(0.5);
        let mut first_hold_m = None;
        for (name, controller) in names.iter().zip(controllers.iter().cycle()) {
            let bearing_deg = self.dice.between(0.0, 360.0);
            let own_m = self.road_m[LEGS / 2] + towards(bearing_deg) * 15e3;
            let first_m = *first_hold_m.get_or_insert(own_m);
            let mut flight = self.flight(bearing_deg, if shares_hold { first_m } else { own_m });
            flight.insert("controller".into(), (*controller).into());
            if runway.is_some() && (flights.is_empty() || self.has(Twist::Crowd)) {
                flight.retain(|key, _| !["at", "speed_kt", "heading_deg"].contains(&key));
                flight.insert("runway".into(), "Strip".into());
            }
            flights.insert(name.to_string(), flight.into());
        }
        if let Some(hold_m) = first_hold_m.filter(|_| self.has(Twist::MissilesNearHold)) {
            let site_m = hold_m + left_of(hold_m - self.road_m[LEGS / 2]) * 0.8;
            let at = self.place(site_m);
            if self.terrain.is_drivable(site_m) {
                let site = toml! { side = "red" units = ["sam"] at = at known = true };
                groups.insert("Site".into(), site.into());
            }
        }
        match runway {
            Some(runway) => mission.extend(toml! { duration_s = 4200 [runways] Strip = runway }),
            None => self.twists.retain(|twist| *twist != Twist::Runway),
        }
        if self.has(Twist::Night) {
            mission.extend(toml! { time_of_day = "01:30" });
        }
        if self.has(Twist::LongStep) {
            mission.extend(toml! { step_s = 0.5 });
        }
        if self.has(Twist::Shaken) {
            mission
                .extend(toml! { people = { error = "none", nerve = "shaken", forgetting = true } });
        }
        if self.has(Twist::BadRadio) {
            let (loss, delay_s) = (self.one_of(&[0.0, 0.1, 0.3]), self.one_of(&[1, 2, 4]));
            mission.extend(toml! { radio = { loss_probability = loss, delay_s = delay_s } });
        }
        if self.has(Twist::Troops) {
            mission
                .extend(toml! { objectives = { Guard = { protect = "Squad", most_losses = 3 } } });
        }
        let weather = self.weather();
        mission.extend(toml! { weather = weather flights = flights jtacs = jtacs groups = groups });
        mission
    }

    /// At the best of 60 random posts.
    fn jtac(&mut self) -> Table {
        let posts = (0..60).map(|_| find_post(&self.terrain, &self.road_m, 1, &mut self.dice));
        let (post_m, _) = posts.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        let at = self.place(post_m);
        let mut jtac = toml! { side = "blue" at = at };
        for (twist, mark) in [(Twist::Smoke, "smoke"), (Twist::JtacLaser, "laser")] {
            if self.has(twist) {
                jtac.insert("mark".into(), mark.into());
            }
        }
        if self.has(Twist::ControlType) {
            jtac.insert("control_type".into(), self.one_of(&[1, 3, 3]).into());
        }
        if self.has(Twist::JtacTactics) {
            let tactics = self.one_of(&["lead-vehicle-first", "air-defence-first"]);
            jtac.insert("affordances".into(), tactics.into());
        }
        if self.has(Twist::AttackHeadings) {
            let from_deg = self.whole(0.0, 360.0);
            let limits_deg = vec![from_deg, (from_deg + self.whole(40.0, 120.0)) % 360.0];
            jtac.insert("attack_headings_deg".into(), limits_deg.into());
        }
        jtac
    }

    fn flight(&mut self, bearing_deg: f64, hold_m: Vec2) -> Table {
        let middle_m = self.road_m[LEGS / 2];
        let start_m = middle_m + towards(bearing_deg) * 24e3;
        let (altitude_m, speeds_kt) = if self.has(Twist::LowStart) {
            let ground_m = self.terrain.highest_within_m(start_m, 1500.0);
            (ground_m + self.dice.between(200.0, 600.0), &[250, 310, 400][..])
        } else if self.has(Twist::HighStart) {
            (self.dice.between(8500.0, 11_600.0), &[280, 310][..])
        } else {
            ((self.terrain.highest_within_m(middle_m, 25e3) + 1500.0).max(4880.0), &[280, 310][..])
        };
        let (at, hold, speed_kt) =
            (self.place(start_m), self.place(hold_m), self.one_of(speeds_kt));
        let (altitude_ft, heading_deg) =
            (in_hundreds_ft(altitude_m), (bearing_deg + 180.0).round() % 360.0);
        let mut flight = toml! {
            side = "blue" at = at hold = hold altitude_ft = altitude_ft speed_kt = speed_kt
            heading_deg = heading_deg
        };
        if self.has(Twist::TwoShip) || self.has(Twist::FourShip) || self.has(Twist::BothShoot) {
            let count = if self.has(Twist::FourShip) { 4 } else { 2 };
            let (bombs, buddy_lasing) = (self.one_of(&[1, 2]), self.dice.chance(0.5));
            flight.extend(toml! { count = count bombs = bombs buddy_lasing = buddy_lasing });
        }
        for (twist, key, value) in [
            (Twist::HeavyBombs, "bomb", "heavy"),
            (Twist::SatelliteBombs, "bomb", "satellite"),
            (Twist::UnguidedBombs, "bomb", "unguided"),
            (Twist::Dive, "affordances", "dive-attack"),
            (Twist::LowIngress, "affordances", "low-ingress"),
            (Twist::BothShoot, "affordances", "both-shoot"),
        ] {
            if self.has(twist) {
                flight.insert(key.into(), value.into());
            }
        }
        if self.has(Twist::Gun) {
            let bombs = self.one_of(&[0, 1]);
            flight.extend(toml! { bombs = bombs gun_rounds = 500 });
        }
        if self.has(Twist::LowFuel) {
            flight.insert("fuel_lb".into(), (100.0 * self.whole(20.0, 46.0)).into());
        }
        flight
    }

    /// A fairly level strip whose approach clears the ground for 12 km.
    fn runway(&mut self) -> Option<Table> {
        let length_m =
            if self.has(Twist::ShortRunway) { self.whole(1200.0, 2000.0) } else { 2500.0 };
        let half_m = self.terrain.map().project(self.terrain.grid().north_east()).add_scalar(-5e3);
        (0..3000).find_map(|_| {
            let (at_m, heading_deg) =
                (self.around(self.road_m[LEGS / 2], 10e3, 40e3), self.whole(0.0, 360.0));
            let (level_m, along) = (self.terrain.height_m(at_m), towards(heading_deg));
            let rise_m = |ahead_m: i32, aside_m: f64| {
                let point_m = at_m + along * f64::from(ahead_m) + left_of(along) * aside_m;
                self.terrain.height_m(point_m) - level_m
            };
            let is_clear = |out_m: i32| {
                [-150.0, 0.0, 150.0].iter().all(|it| rise_m(-out_m, *it) < 0.035 * f64::from(out_m))
            };
            let fits = level_m > 2.0
                && at_m.abs() < half_m
                && (0..=3000).step_by(250).all(|ahead_m| rise_m(ahead_m, 0.0).abs() < 40.0)
                && (200..=12_000).step_by(200).all(is_clear);
            let at = self.place(at_m);
            fits.then(|| toml! { at = at heading_deg = heading_deg length_m = length_m })
        })
    }

    fn weather(&mut self) -> Table {
        let (from_deg, breeze_kt) = (self.whole(0.0, 360.0), self.whole(0.0, 20.0));
        let mut weather = toml! { wind_from_deg = from_deg wind_kt = breeze_kt };
        if self.has(Twist::Wind) {
            let (gale_kt, turbulence_kt) = (self.whole(30.0, 61.0), self.whole(4.0, 16.0));
            weather.extend(toml! { wind_kt = gale_kt turbulence_kt = turbulence_kt });
        }
        if self.has(Twist::LowCloud) {
            let base_m = self.terrain.height_m(self.road_m[LEGS / 2]) + self.whole(550.0, 1800.0);
            weather.insert("cloud_base_ft".into(), in_hundreds_ft(base_m).into());
        }
        if self.has(Twist::Haze) {
            weather.insert("visibility_km".into(), self.one_of(&[2, 4, 6]).into());
        }
        weather
    }

    fn groups(&mut self) -> Table {
        let onward: Vec<Value> = self.road_m.iter().map(|&point_m| self.place(point_m)).collect();
        let back: Vec<Value> = onward.iter().rev().cloned().collect();
        let column = |side: &str, units: &str, speed_kmh: f64, spacing_m: i32, route: &[Value]| {
            let (units, route) = (Vec::from_iter(units.split(' ')), route.to_vec());
            Value::from(toml! {
                side = side units = units speed_kmh = speed_kmh spacing_m = spacing_m route = route
            })
        };
        let enemy = match self.has(Twist::FastConvoy) {
            true => {
                column("red", "apc truck truck truck truck", self.whole(60.0, 76.0), 100, &onward)
            }
            false if self.has(Twist::Gun) => {
                column("red", "tank apc apc truck truck", 18.0, 100, &onward)
            }
            false => column("red", "tank tank tank apc apc truck", 18.0, 100, &onward),
        };
        let (village, farm) = (self.beside_road(20.0, 120.0), self.beside_road(20.0, 120.0));
        let mut groups = toml! {
            Column = enemy
            Village = { side = "neutral", units = ["house", "house", "house", "house"], at = village }
            Farm = { side = "neutral", units = ["house"], at = farm }
        };
        if self.has(Twist::Traffic) {
            for (name, route) in [("With", &onward), ("Against", &back)] {
                let (speed_kmh, spacing_m) =
                    (self.whole(25.0, 71.0), self.one_of(&[200, 500, 900]));
                let traffic = column("neutral", "car bus car car", speed_kmh, spacing_m, route);
                groups.insert(name.into(), traffic);
            }
        }
        if self.has(Twist::FriendsAdvance) {
            let friends = column("blue", "tank apc apc", self.whole(15.0, 51.0), 60, &back);
            groups.insert("Friends".into(), friends);
        }
        if self.has(Twist::Troops) {
            let (units, at) = (vec!["rifleman"; 4], self.beside_road(100.0, 500.0));
            groups.extend(toml! { Squad = { side = "blue", units = units, at = at } });
        }
        if self.has(Twist::AirDefence) {
            let (kind, at) = (self.one_of(&["aaa", "manpads"]), self.beside_road(300.0, 1500.0));
            groups
                .extend(toml! { Guard = { side = "red", units = [kind], at = at, known = true } });
        }
        groups
    }
}

fn left_of(way: Vec2) -> Vec2 {
    Vec2::new(-way.y, way.x)
}
