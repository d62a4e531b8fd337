//! Plays a made-up mission on made-up ground through the journal, as a person or a script would.

use std::sync::Arc;

use talkon::drive::Driver;
use talkon::geo::{LatLon, Map, Seed, Tick, Vec2, Vec3, bearing_rad};
use talkon::mission::{self, Setup};
use talkon::problem::Problems;
use talkon::run::{Input, Journal, Run, Summary};
use talkon::seat::radio::{Call, Message};
use talkon::seat::{
    Cockpit, Command, Contact, FlirCommand, FlirField, Holds, LateralHold, Occupant, Percept,
    Stage, Status,
};
use talkon::sim::{BodyFrame, Event, EventKind};
use talkon::terrain::HeightGrid;

pub const PILOT: &str = "Talon 1";
pub const JTAC: &str = "Anvil";
pub const GROUND_M: f64 = 100.0;

/// A Hornet 14 km south of the middle, flying north at 13,000 ft.
pub const TALON: &str = r#"
[flights.Talon]
side = "blue"
at = <0, -14000>
altitude_ft = 13000
speed_kt = 300
"#;

/// A JTAC with a clear view of the middle.
pub const ANVIL: &str = "[jtacs.Anvil]\nside = \"blue\"\nat = <1000, 1500>\n";

/// Three tanks that drive east through the middle, and must lose two.
pub const COLUMN: &str = r#"
[groups.Column]
side = "red"
units = ["tank", "tank", "tank"]
route = [<-1500, 0>, <3500, 0>]
speed_kmh = 18
spacing_m = 100
[objective]
stop = "Column"
losses = 2
"#;

/// A group that stands in a line running east from a point.
pub fn standing(name: &str, side: &str, units: &[&str], east_m: f64, north_m: f64) -> String {
    format!("[groups.{name}]\nside = \"{side}\"\nunits = {units:?}\nat = <{east_m}, {north_m}>\n")
}

pub fn driving(name: &str, side: &str, units: &[&str], route: &str, speed_kmh: f64) -> String {
    format!(
        "[groups.{name}]\nside = \"{side}\"\nunits = {units:?}\nroute = [{route}]\nspeed_kmh = {speed_kmh}\n"
    )
}

/// A mission whose positions are written `<east, north>`, in metres from the middle of the map.
#[derive(Clone)]
pub struct Plan {
    text: String,
    overrides: Vec<String>,
    grid: Arc<HeightGrid>,
}

fn map() -> Map {
    Map::new(LatLon::new(44.0, 10.0))
}

impl Plan {
    /// Nobody errs, unless a test sets `people.error` or forces an error.
    pub fn new(parts: &[&str]) -> Self {
        let grid = HeightGrid::from_fn(LatLon::new(43.5, 9.5), 0.5, 3, 3, |_| GROUND_M);
        Self {
            text: parts.join("\n"),
            overrides: vec!["people.error=none".into()],
            grid: Arc::new(grid),
        }
    }

    /// Adds relief, as a function of metres east and north, within about 12 km of the middle.
    pub fn on(self, relief_m: impl Fn(f64, f64) -> f64) -> Self {
        let grid = HeightGrid::from_fn(LatLon::new(43.85, 9.85), 0.0005, 601, 601, |place| {
            let point_m = map().project(place);
            GROUND_M + relief_m(point_m.x, point_m.y)
        });
        Self { grid: Arc::new(grid), ..self }
    }

    pub fn set(mut self, assignment: &str) -> Self {
        self.overrides.push(in_degrees(assignment));
        self
    }

    pub fn load(&self) -> Result<Arc<Setup>, Problems> {
        let text = in_degrees(&self.text);
        Ok(mission::load_text(&text, Arc::clone(&self.grid), &self.overrides)?.setup)
    }

    pub fn setup(&self) -> Arc<Setup> {
        self.load().unwrap_or_else(|problems| panic!("{problems}"))
    }

    pub fn start(&self) -> Game {
        Game::new(self.setup(), 1)
    }

    /// With a person in the pilot's seat, so that the aircraft flies straight on.
    pub fn by_hand(&self) -> Game {
        let mut game = self.start();
        game.hand(PILOT, Occupant::Human);
        game
    }

    /// Flown by agents to its end.
    pub fn flown(&self, seed: u64) -> (Game, Summary) {
        let mut game = Game::new(self.setup(), seed);
        let summary = game.finish();
        (game, summary)
    }
}

fn in_degrees(text: &str) -> String {
    let mut pieces = text.split('<');
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |done, piece| {
        let (point, rest) = piece.split_once('>').unwrap();
        let (east_m, north_m) = point.split_once(',').unwrap();
        let place = map()
            .lat_lon(Vec2::new(east_m.trim().parse().unwrap(), north_m.trim().parse().unwrap()));
        format!("{done}[{:.8}, {:.8}]{rest}", place.lat_deg, place.lon_deg)
    })
}

/// An east-west wall for `Plan::on`: its crest `height_m` high at `north_m`, 200 m through.
pub fn wall(north_m: f64, height_m: f64) -> impl Fn(f64, f64) -> f64 {
    move |_, at_m| if (at_m - north_m).abs() < 100.0 { height_m } else { 0.0 }
}

pub struct Game {
    driver: Driver,
    pub events: Vec<Event>,
}

impl Clone for Game {
    fn clone(&self) -> Self {
        let driver = Driver::new(self.run().clone()).with_journal(self.journal().clone());
        Self { driver, events: self.events.clone() }
    }
}

impl Game {
    pub fn new(setup: Arc<Setup>, seed: u64) -> Self {
        Self { driver: Driver::new(Run::new(setup, Seed(seed))), events: Vec::new() }
    }

    pub fn with_journal(self, journal: Journal) -> Self {
        Self { driver: self.driver.with_journal(journal), ..self }
    }

    pub fn run(&self) -> &Run {
        self.driver.run()
    }

    pub fn journal(&self) -> &Journal {
        self.driver.journal()
    }

    pub fn seat(&self, name: &str) -> usize {
        self.run().setup().actor_named(name).unwrap_or_else(|| panic!("nobody is called {name}"))
    }

    pub fn time_s(&self) -> f64 {
        self.run().tick().seconds()
    }

    pub fn input(&mut self, input: Input) {
        self.driver.enter(input).unwrap();
    }

    pub fn hand(&mut self, name: &str, to: Occupant) {
        self.input(Input::Handover { seat: self.seat(name), to });
    }

    pub fn send(&mut self, name: &str, command: Command) {
        self.input(Input::Command { seat: self.seat(name), command });
    }

    /// As the pilot, to whoever such a message is for.
    pub fn say(&mut self, message: Message) {
        let command = self.percept(PILOT).call(message).unwrap();
        self.send(PILOT, command);
    }

    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..Tick::from_seconds(seconds).0 {
            self.driver.step();
            self.events.extend_from_slice(self.driver.events());
        }
    }

    /// Whether `done` came to hold within `seconds`. It is asked ten times a second, and may act.
    pub fn within(&mut self, seconds: f64, mut done: impl FnMut(&mut Self) -> bool) -> bool {
        let end_s = self.time_s() + seconds;
        while self.time_s() < end_s {
            self.wait(0.1);
            if done(self) {
                return true;
            }
        }
        false
    }

    pub fn finish(&mut self) -> Summary {
        self.driver.fly_while(|driver| {
            self.events.extend_from_slice(driver.events());
            true
        });
        self.driver.fly()
    }

    pub fn percept(&self, name: &str) -> Percept<'_> {
        self.run().percept(self.seat(name))
    }

    pub fn cockpit(&self) -> Cockpit<'_> {
        self.percept(PILOT).cockpit.expect("the aircraft is flying")
    }

    /// The truth about a body.
    pub fn body(&self, name: &str) -> BodyFrame {
        self.run().frame().bodies.swap_remove(self.seat(name))
    }

    pub fn status(&self, name: &str) -> Status {
        self.body(name).status
    }

    pub fn range_m(&self, from: &str, to: &str) -> f64 {
        (self.body(from).position_m - self.body(to).position_m).norm()
    }

    /// The observer's contact, sensed in the last three seconds, that lies where `target` is.
    pub fn sighting(&self, observer: &str, target: &str) -> Option<Contact> {
        let (true_m, time_s) = (self.body(target).position_m, self.time_s());
        let off_m = |contact: &Contact| (contact.fix.position_at(time_s) - true_m).norm();
        let fresh = self
            .percept(observer)
            .contacts
            .iter()
            .filter(|contact| time_s - contact.fix.time_s < 3.0);
        let near = fresh.filter(|contact| {
            off_m(contact) < 10.0 + 4.0 * contact.error_m + 0.2 * contact.fix.speed_mps()
        });
        near.min_by(|a, b| off_m(a).total_cmp(&off_m(b))).cloned()
    }

    pub fn stage(&self, observer: &str, target: &str) -> Option<Stage> {
        self.sighting(observer, target).map(|contact| contact.seen.stage())
    }

    pub fn look_at(&mut self, target: &str, field: FlirField) {
        self.send(PILOT, Command::Flir(FlirCommand::LookAt(self.body(target).position_m.xy())));
        self.send(PILOT, Command::Flir(FlirCommand::Field(field)));
    }

    /// Finds `target` with the FLIR and follows it.
    pub fn track(&mut self, target: &str) {
        self.look_at(target, FlirField::Narrow);
        assert!(
            self.within(5.0, |game| game.sighting(PILOT, target).is_some()),
            "{target} is not in sight"
        );
        self.send(PILOT, Command::Designate(self.sighting(PILOT, target).unwrap().id));
        self.wait(0.3);
    }

    pub fn hold(&mut self, lateral: LateralHold) {
        let holds = Holds { lateral: Some(lateral), ..self.cockpit().flight.holds };
        self.send(PILOT, Command::Autopilot(holds));
    }

    pub fn steer_at(&mut self, point_m: Vec3) {
        let track_rad = bearing_rad(point_m - self.percept(PILOT).own.position_m);
        self.hold(LateralHold::Track { track_rad, max_bank_rad: 0.8 });
    }

    /// When each event of `actor`'s that `wanted` picks happened.
    pub fn times_of(&self, actor: &str, wanted: impl Fn(&EventKind) -> bool) -> Vec<f64> {
        let seat = self.seat(actor);
        let picked = self.events.iter().filter(|event| event.actor == seat && wanted(&event.kind));
        picked.map(|event| event.tick.seconds()).collect()
    }

    pub fn calls(&self) -> impl Iterator<Item = (f64, &Call)> {
        self.events.iter().filter_map(|event| match &event.kind {
            EventKind::Radio(call) => Some((event.tick.seconds(), call)),
            _ => None,
        })
    }

    pub fn said(&self, wanted: impl Fn(&Message) -> bool) -> usize {
        self.calls().filter(|(_, call)| wanted(&call.message)).count()
    }

    pub fn transcript(&self) -> String {
        let brief = &self.run().setup().actors[0].brief;
        self.calls().map(|(_, call)| call.text(brief) + "\n").collect()
    }

    pub fn adopted(&self, actor: &str, name: &str) -> bool {
        !self
            .times_of(
                actor,
                |kind| matches!(kind, EventKind::Adopt { affordance, .. } if affordance == name),
            )
            .is_empty()
    }

    pub fn intention(&self, actor: &str) -> String {
        self.run()
            .reasoning(self.seat(actor))
            .and_then(|reasoning| reasoning.intention)
            .unwrap_or_default()
    }
}

/// No lost aircraft, uncleared release, fratricide or civilian loss.
#[track_caller]
pub fn assert_safe(summary: &Summary) {
    let it = &summary.measures;
    assert_eq!(
        [it.aircraft_losses, it.uncleared_releases, it.fratricides, it.civilian_losses],
        [0; 4],
        "{summary:?}"
    );
}
