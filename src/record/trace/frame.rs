//! The layout of a frame: a row for each body, then one each for munitions, lasers, smoke and
//! flashes. Lengths are kept to a centimetre.

use super::codec::Codec;
use super::sight::{BLANK_RADAR, radar};
use crate::geo::{Attitude, Vec3};
use crate::record::Cast;
use crate::seat::{LaserCode, Name, Side, Status};
use crate::sim::{
    AircraftFrame, BodyFrame, Flash, FlashKind, Frame, LaserFrame, MunitionFrame, MunitionKind,
    PlumeFrame,
};

const NOWHERE: Vec3 = Vec3::new(0.0, 0.0, 0.0);

/// What never changes of each body, to be read into.
pub fn blank(cast: &Cast, time_s: f64) -> Frame {
    let bodies = cast.actors.iter().map(|actor| BodyFrame {
        name: actor.name.clone(),
        side: actor.side,
        kind: actor.kind.clone(),
        class: actor.class,
        shape: actor.shape,
        size_m: actor.size_m,
        position_m: NOWHERE,
        velocity_mps: NOWHERE,
        attitude: Attitude::identity(),
        status: Status::Working,
        heat: 0.0,
        passenger: false,
        radar: None,
        aircraft: None,
    });
    Frame { time_s, bodies: bodies.collect(), ..Frame::default() }
}

pub fn lay(codec: &mut Codec, frame: &mut Frame) {
    frame.bodies.iter_mut().for_each(|one| body(codec, one));
    codec.row();
    munitions(codec, &mut frame.munitions);
    codec.row();
    let blank = LaserFrame { from_m: NOWHERE, spot_m: NOWHERE, code: LaserCode::default() };
    codec.list(&mut frame.lasers, blank, |codec, laser| {
        codec.vector(&mut laser.from_m, 1e2);
        codec.vector(&mut laser.spot_m, 1e2);
        codec.spelt(&mut laser.code);
    });
    codec.row();
    let blank =
        PlumeFrame { base_m: NOWHERE, top_m: NOWHERE, radius_m: 0.0, age_s: 0.0, mark: false };
    codec.list(&mut frame.plumes, blank, |codec, plume| {
        codec.vector(&mut plume.base_m, 1e1);
        codec.vector(&mut plume.top_m, 1e1);
        codec.numbers([&mut plume.radius_m, &mut plume.age_s], 1e1);
        codec.flag(&mut plume.mark);
    });
    codec.row();
    let blank = Flash { kind: FlashKind::Chaff, time_s: 0.0, position_m: NOWHERE };
    codec.list(&mut frame.flashes, blank, flash);
}

fn body(codec: &mut Codec, body: &mut BodyFrame) {
    codec.row();
    codec.vector(&mut body.position_m, 1e2);
    codec.vector(&mut body.velocity_mps, 1e2);
    codec.attitude(&mut body.attitude);
    codec.one_of(&mut body.status, &[Status::Working, Status::Damaged, Status::Destroyed]);
    codec.number(&mut body.heat, 1e2);
    codec.flag(&mut body.passenger);
    codec.option(&mut body.radar, BLANK_RADAR, radar);
    let blank = AircraftFrame {
        gear: 0.0,
        flaps: 0.0,
        speed_brake: 0.0,
        throttle: 0.0,
        afterburner: false,
        controls: [0.0; 3],
        stations: Vec::new(),
        flir_aim_m: NOWHERE,
        flir_field_rad: 0.0,
    };
    codec.option(&mut body.aircraft, blank, |codec, jet| {
        codec
            .numbers([&mut jet.gear, &mut jet.flaps, &mut jet.speed_brake, &mut jet.throttle], 1e2);
        codec.flag(&mut jet.afterburner);
        codec.numbers(jet.controls.each_mut(), 1e2);
        codec.list(&mut jet.stations, false, Codec::flag);
        codec.vector(&mut jet.flir_aim_m, 1e2);
        codec.number(&mut jet.flir_field_rad, 1e6);
    });
}

fn munitions(codec: &mut Codec, munitions: &mut Vec<MunitionFrame>) {
    let blank = MunitionFrame {
        name: Name::default(),
        kind: MunitionKind::Bomb,
        side: Side::Neutral,
        position_m: NOWHERE,
        velocity_mps: NOWHERE,
        guided: false,
    };
    codec.list(munitions, blank, |codec, munition| {
        codec.text(&mut munition.name);
        codec.one_of(&mut munition.kind, &[MunitionKind::Bomb, MunitionKind::Missile]);
        codec.one_of(&mut munition.side, &[Side::Blue, Side::Red, Side::Neutral]);
        codec.vector(&mut munition.position_m, 1e2);
        codec.vector(&mut munition.velocity_mps, 1e2);
        codec.flag(&mut munition.guided);
    });
}

fn flash(codec: &mut Codec, flash: &mut Flash) {
    use FlashKind::{Chaff, Explosion, Flare, Gunfire};
    codec.number(&mut flash.time_s, 1e3);
    codec.vector(&mut flash.position_m, 1e2);
    let kinds = [
        Explosion { radius_m: 0.0 },
        Gunfire { to_m: NOWHERE },
        Flare { velocity_mps: NOWHERE },
        Chaff,
    ];
    codec.variant(&mut flash.kind, &kinds);
    match &mut flash.kind {
        Explosion { radius_m } => codec.number(radius_m, 1e2),
        Gunfire { to_m: vector } | Flare { velocity_mps: vector } => codec.vector(vector, 1e2),
        Chaff => {}
    }
}
