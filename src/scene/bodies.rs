//! Places a model for each body and munition.

use super::{Colour, Shape, Site};
use crate::geo::{Attitude, Vec3, attitude_from_angles, bearing_rad, elevation_rad};
use crate::seat::{Class, Name, Side, Status};
use crate::sim::{AircraftFrame, BodyFrame, Crater, Frame, MunitionFrame, MunitionKind};

/// From the jet's centre of gravity, in body axes.
pub const PILOT_EYE_M: Vec3 = Vec3::new(5.3, 0.0, -1.08);

/// Under the jet's wings, outboard first and alternating sides, in body axes.
const STATIONS_M: [[f64; 3]; 8] = [
    [-0.5, -3.35, 0.72],
    [-0.5, 3.35, 0.72],
    [0.0, -2.25, 0.72],
    [0.0, 2.25, 0.72],
    [-0.5, -3.75, 0.72],
    [-0.5, 3.75, 0.72],
    [0.0, -1.85, 0.72],
    [0.0, 1.85, 0.72],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Model {
    Body(Shape),
    Bomb,
    Missile,
    /// What is left of an aircraft on the ground.
    Wreck,
    Crater,
    /// An airfield's.
    Tower,
    /// The inside of the jet, about the pilot's eye.
    Cockpit,
}

/// How a model's moving parts stand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Joints {
    pub pitch: f64,
    pub roll: f64,
    pub yaw: f64,
    pub gear: f64,
    pub flaps: f64,
    pub speed_brake: f64,
    pub throttle: f64,
    /// The cockpit has its own canopy frame.
    pub is_seen_from_inside: bool,
    /// Radians, for a radar dish or a propeller.
    pub spin: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub model: Model,
    /// Of unit, which the user may have a model of their own for.
    pub kind: Name,
    /// The index in the frame of the body that it is, or hangs from.
    pub body: Option<usize>,
    pub position_m: Vec3,
    pub attitude: Attitude,
    /// Length, width and height, if not the model's own.
    pub size_m: Option<[f64; 3]>,
    pub joints: Joints,
    pub paint: Colour,
    /// 1 for a burnt-out wreck.
    pub charred: f32,
    pub heat: f32,
    pub on_ground: bool,
    pub is_camouflaged: bool,
}

impl Node {
    pub fn new(model: Model, position_m: Vec3, attitude: Attitude) -> Self {
        Self {
            model,
            kind: Name::default(),
            body: None,
            position_m,
            attitude,
            size_m: None,
            joints: Joints::default(),
            paint: Colour::repeat(0.3),
            charred: 0.0,
            heat: 0.3,
            on_ground: false,
            is_camouflaged: false,
        }
    }

    /// The inside of a jet, which is the body of that index.
    pub fn cockpit(index: usize, body: &BodyFrame) -> Self {
        Self {
            body: Some(index),
            joints: body.aircraft.as_ref().map(aircraft_joints).unwrap_or_default(),
            ..Self::new(
                Model::Cockpit,
                body.position_m + body.attitude * PILOT_EYE_M,
                body.attitude,
            )
        }
    }
}

/// It is an aircraft that has been destroyed, and has reached the ground.
pub fn is_down(site: &Site, body: &BodyFrame) -> bool {
    is_wreck(body) && body.position_m.z < site.terrain.height_m(body.position_m.xy()) + 4.0
}

pub fn is_wreck(body: &BodyFrame) -> bool {
    (body.class, body.status) == (Class::Aircraft, Status::Destroyed)
}

pub fn is_sunk(site: &Site, body: &BodyFrame) -> bool {
    is_down(site, body) && site.terrain.is_sea(body.position_m.xy())
}

pub fn nodes(site: &Site, frame: &Frame) -> Vec<Node> {
    let mut nodes = Vec::new();
    for (index, body) in frame.bodies.iter().enumerate().filter(|(_, body)| !body.passenger) {
        let node = Node { body: Some(index), ..body_node(body, frame.time_s) };
        if is_sunk(site, body) {
            continue;
        } else if is_down(site, body) {
            let Node { position_m, attitude, .. } =
                lying(site, Model::Wreck, body.position_m, body.attitude * Vec3::x());
            let size_m = Some([3.0, 2.0, 0.2].map(|share| share * body.size_m[0]));
            nodes.push(Node {
                model: Model::Wreck,
                position_m,
                attitude,
                size_m,
                charred: 0.8,
                ..node
            });
            continue;
        }
        nodes.push(node);
        let loaded = body.aircraft.iter().flat_map(|aircraft| &aircraft.stations);
        for (_, station_m) in loaded.zip(STATIONS_M).filter(|(loaded, _)| **loaded) {
            let position_m = body.position_m + body.attitude * Vec3::from(station_m);
            let bomb = Node::new(Model::Bomb, position_m, body.attitude);
            nodes.push(Node { body: Some(index), ..bomb });
        }
    }
    nodes.extend(frame.munitions.iter().filter_map(munition_node));
    nodes.extend(
        frame
            .craters
            .iter()
            .filter(|it| !site.terrain.is_sea(it.position_m.xy()))
            .map(|crater| crater_node(site, crater)),
    );
    nodes
}

/// Flat on the slope under a point.
fn lying(site: &Site, model: Model, over_m: Vec3, ahead: Vec3) -> Node {
    let level = attitude_from_angles(bearing_rad(ahead), 0.0, 0.0);
    let tilt = Attitude::rotation_between(&Vec3::z(), &site.terrain.normal(over_m.xy()));
    Node::new(model, site.terrain.on_ground(over_m.xy()), tilt.unwrap_or_default() * level)
}

fn crater_node(site: &Site, crater: &Crater) -> Node {
    Node {
        size_m: Some([0.55, 0.55, 0.04].map(|share| share * crater.blast_radius_m)),
        ..lying(site, Model::Crater, crater.position_m, crater.position_m)
    }
}

fn body_node(body: &BodyFrame, time_s: f64) -> Node {
    let [length_m, width_m, height_m] = body.size_m;
    let destroyed = body.status == Status::Destroyed;
    let slump = match body.class {
        Class::Building | Class::Person if destroyed => 0.35,
        Class::Vehicle if destroyed => 0.8,
        Class::Aircraft | Class::Vehicle | Class::Building | Class::Person | Class::Ship => 1.0,
    };
    let joints = body.aircraft.as_ref().map(aircraft_joints).unwrap_or_default();
    Node {
        size_m: Some([length_m, width_m, height_m * slump]),
        joints: Joints { spin: if destroyed { 0.0 } else { time_s }, ..joints },
        paint: paint(body),
        charred: match body.status {
            Status::Working => 0.0,
            Status::Damaged => 0.45,
            Status::Destroyed => 1.0,
        },
        heat: body.heat as f32,
        on_ground: body.class != Class::Aircraft,
        is_camouflaged: body.side != Side::Neutral
            && matches!(body.class, Class::Vehicle | Class::Person),
        kind: body.kind.clone(),
        ..Node::new(Model::Body(body.shape), body.position_m, body.attitude)
    }
}

fn aircraft_joints(aircraft: &AircraftFrame) -> Joints {
    let [pitch, roll, yaw] = aircraft.controls;
    let AircraftFrame { gear, flaps, speed_brake, throttle, .. } = *aircraft;
    Joints { pitch, roll, yaw, gear, flaps, speed_brake, throttle, ..Joints::default() }
}

fn paint(body: &BodyFrame) -> Colour {
    const CIVIL: [[f32; 3]; 4] =
        [[0.7, 0.68, 0.6], [0.5, 0.08, 0.05], [0.1, 0.2, 0.45], [0.72, 0.55, 0.3]];
    Colour::from(match (body.side, body.class) {
        (Side::Red, Class::Aircraft) => [0.22, 0.32, 0.4],
        (_, Class::Aircraft | Class::Ship) => [0.33, 0.36, 0.39],
        (Side::Blue, _) => [0.36, 0.29, 0.17],
        (Side::Red, _) => [0.11, 0.135, 0.065],
        (Side::Neutral, _) => CIVIL[body.name.bytes().map(usize::from).sum::<usize>() % 4],
    })
}

/// Shells show only by their tracer.
fn munition_node(munition: &MunitionFrame) -> Option<Node> {
    let way = munition.velocity_mps;
    let model = match munition.kind {
        MunitionKind::Bomb => Model::Bomb,
        MunitionKind::Missile => Model::Missile,
        MunitionKind::Shells => return None,
    };
    let attitude = attitude_from_angles(bearing_rad(way), elevation_rad(way), 0.0);
    Some(Node::new(model, munition.position_m, attitude))
}
