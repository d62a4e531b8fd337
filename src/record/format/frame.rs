//! A frame: a row for each body, then one each for munitions, lasers, smoke, flashes and craters.

use nalgebra::Quaternion;

use super::basics::{Side, Status};
use super::rows::{Since2, WasJson, packed};
use super::sight::Radar;
use super::stored::stored;
use super::{ActorRecord, Cast, Packed, Read, Reader, Steps, Stored, Unreadable, Writer};
use crate::geo::Attitude;
use crate::seat::Name;
use crate::sim::{self, BodyFrame, Frame};

type Centimetres = [Steps<100>; 3];

packed! {
    /// What never changes of a body is in the cast.
    struct Body {
        position_m: Centimetres,
        velocity_mps: Centimetres,
        attitude: [Steps<100_000>; 4],
        status: Status,
        heat: Steps<100>,
        passenger: bool,
        radar: Option<Radar>,
        aircraft: Option<Aircraft>,
        is_away: Since2<bool>,
    }
}

stored! {
    struct Aircraft for sim::AircraftFrame {
        gear: Steps<100>,
        flaps: Steps<100>,
        speed_brake: Steps<100>,
        throttle: Steps<100>,
        afterburner: bool,
        controls: [Steps<100>; 3],
        stations: Vec<bool>,
        flir_aim_m: Centimetres,
        flir_field_rad: Steps<1_000_000>,
    }

    enum MunitionKind for sim::MunitionKind { Bomb, Missile, Shells }

    struct Munition for sim::MunitionFrame {
        name: Name,
        kind: MunitionKind,
        side: Side,
        position_m: Centimetres,
        velocity_mps: Centimetres,
        guided: bool,
    }

    struct Laser for sim::LaserFrame { from_m: Centimetres, spot_m: Centimetres, code: WasJson<u16> }

    struct Plume for sim::PlumeFrame {
        base_m: [Steps<10>; 3],
        top_m: [Steps<10>; 3],
        radius_m: Steps<10>,
        age_s: Steps<10>,
        mark: bool,
    }

    enum FlashKind for sim::FlashKind {
        Explosion { radius_m: Steps<100> },
        Gunfire { to_m: Centimetres },
        Flare { velocity_mps: Centimetres },
        Chaff,
    }

    struct Flash for sim::Flash { time_s: Steps<1000>, position_m: Centimetres, kind: FlashKind }

    struct Crater for sim::Crater {
        position_m: Centimetres,
        blast_radius_m: Steps<100>,
        time_s: Steps<1000>,
    }
}

/// A large scene's bodies go straight to and from the rows, with no list between.
pub struct FrameRecord;

impl FrameRecord {
    pub fn pack(frame: &Frame, out: &mut Writer) {
        let Frame { time_s: _, bodies, munitions, lasers, plumes, flashes, craters } = frame;
        for body in bodies {
            Body::store(body).pack(out);
            out.next_row();
        }
        Vec::<Munition>::store(munitions).pack(out);
        out.next_row();
        Vec::<Laser>::store(lasers).pack(out);
        out.next_row();
        Vec::<Plume>::store(plumes).pack(out);
        out.next_row();
        Vec::<Flash>::store(flashes).pack(out);
        out.next_row();
        craters.iter().for_each(|crater| Crater::store(crater).pack(out));
    }

    pub fn unpack(from: &mut Reader, cast: &Cast, time_s: f64) -> Read<Frame> {
        let mut bodies = Vec::with_capacity(cast.actors.len());
        for actor in &cast.actors {
            bodies.push(from.take::<Body>()?.restore(actor)?);
        }
        Ok(Frame {
            time_s,
            bodies,
            munitions: from.take::<Vec<Munition>>()?.restore()?,
            lasers: from.take::<Vec<Laser>>()?.restore()?,
            plumes: from.take::<Vec<Plume>>()?.restore()?,
            flashes: from.take::<Vec<Flash>>()?.restore()?,
            craters: from.rest::<Crater>()?.restore()?,
        })
    }
}

impl Body {
    fn store(body: &BodyFrame) -> Self {
        let BodyFrame {
            name: _,
            side: _,
            kind: _,
            class: _,
            shape: _,
            size_m: _,
            position_m,
            velocity_mps,
            attitude,
            status,
            heat,
            passenger,
            is_away,
            radar,
            aircraft,
        } = body;
        Self {
            position_m: Stored::store(position_m),
            velocity_mps: Stored::store(velocity_mps),
            attitude: Stored::store(&<[f64; 4]>::from(attitude.coords)),
            status: Stored::store(status),
            heat: Stored::store(heat),
            passenger: *passenger,
            is_away: Stored::store(is_away),
            radar: Stored::store(radar),
            aircraft: Stored::store(aircraft),
        }
    }

    fn restore(self, actor: &ActorRecord) -> Read<BodyFrame> {
        let parts: [f64; 4] = self.attitude.restore()?;
        let attitude = Attitude::try_new(Quaternion::from(parts), 0.5);
        Ok(BodyFrame {
            name: actor.name.clone(),
            side: actor.side,
            kind: actor.kind.clone(),
            class: actor.class,
            shape: actor.shape,
            size_m: actor.size_m,
            position_m: self.position_m.restore()?,
            velocity_mps: self.velocity_mps.restore()?,
            attitude: attitude.ok_or_else(|| Unreadable::because("an attitude is no rotation"))?,
            status: self.status.restore()?,
            heat: self.heat.restore()?,
            passenger: self.passenger,
            is_away: self.is_away.restore()?,
            radar: self.radar.restore()?,
            aircraft: self.aircraft.restore()?,
        })
    }
}
