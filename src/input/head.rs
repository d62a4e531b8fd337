//! Head tracking, from opentrack's "UDP over network" output.

use std::io;
use std::net::{Ipv4Addr, UdpSocket};

use crate::geo::{Attitude, Vec3};

/// The head comes back to the middle when nothing has come for this long.
const SILENCE_S: f64 = 1.0;
/// It stays inside the canopy: forward, right and down.
const MOST_OFFSET_M: Vec3 = Vec3::new(0.25, 0.25, 0.15);
/// More than this in one frame are left for the next.
const MOST_PACKETS: usize = 256;

/// From where it rests, in body axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Head {
    pub offset_m: Vec3,
    pub turn: Attitude,
}

pub struct HeadTracker {
    socket: UdpSocket,
    head: Head,
    silent_s: f64,
}

impl HeadTracker {
    /// Only this machine can reach it.
    pub fn listen(port: u16) -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, port))?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, head: Head::default(), silent_s: SILENCE_S })
    }

    pub fn port(&self) -> Option<u16> {
        Some(self.socket.local_addr().ok()?.port())
    }

    pub fn is_heard(&self) -> bool {
        self.silent_s < SILENCE_S
    }

    pub fn read(&mut self, elapsed_s: f64) -> Head {
        self.silent_s += elapsed_s;
        let mut packet = [0; 64];
        for _ in 0..MOST_PACKETS {
            let Ok(length) = self.socket.recv(&mut packet) else { break };
            if let Some(head) = Head::from_packet(&packet[..length]) {
                (self.head, self.silent_s) = (head, 0.0);
            }
        }
        if self.is_heard() { self.head } else { Head::default() }
    }
}

impl Head {
    /// Six little-endian doubles: centimetres left, up and back; degrees right, up and of roll.
    fn from_packet(packet: &[u8]) -> Option<Self> {
        let (numbers, []) = packet.as_chunks() else { return None };
        let numbers = <[[u8; 8]; 6]>::try_from(numbers).ok()?.map(f64::from_le_bytes);
        let [left_cm, up_cm, back_cm, yaw_deg, pitch_deg, roll_deg] = numbers;
        numbers.iter().all(|it| it.is_finite()).then(|| Self {
            offset_m: (Vec3::new(back_cm, left_cm, up_cm) / -100.0)
                .inf(&MOST_OFFSET_M)
                .sup(&-MOST_OFFSET_M),
            turn: Attitude::from_euler_angles(
                -roll_deg.to_radians(),
                pitch_deg.to_radians(),
                yaw_deg.to_radians(),
            ),
        })
    }
}
