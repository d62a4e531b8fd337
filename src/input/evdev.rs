//! What gilrs leaves out on Linux: where an axis stands before it first moves, and any device
//! without one button and two axes, such as pedals.

use std::ffi::CStr;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::unix::fs::{DirEntryExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use input_linux::{AbsoluteAxis, EvdevHandle, EventKind, InputProperty};

use super::device::Travel;
use super::{Device, Switch};

const SCAN_EVERY: Duration = Duration::from_secs(2);

/// An open device node.
pub struct Node {
    handle: EvdevHandle<File>,
    axes: Vec<(u16, Travel)>,
    buttons: Vec<u16>,
}

impl Node {
    fn open(path: &Path) -> Option<(Device, Self)> {
        let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path).ok()?;
        let handle = EvdevHandle::new(file);
        let mut name = [0; 128];
        handle.device_name_buf(&mut name).ok()?;
        let name = CStr::from_bytes_until_nul(&name).ok()?.to_string_lossy();
        let buttons = codes::<96>(&handle, EventKind::Key)?;
        let mut device = Device::new(name.trim(), Vec::new(), buttons.len());
        let mut axes = Vec::new();
        for code in codes::<8>(&handle, EventKind::Absolute)? {
            let info = handle.absolute_info(AbsoluteAxis::from_code(code).ok()?).ok()?;
            let travel = Travel { low: info.minimum, high: info.maximum };
            device.axes.push(travel.unread(code.into()));
            device.move_axis(code.into(), travel.scale(info.value));
            axes.push((code, travel));
        }
        Some((device, Self { handle, axes, buttons }))
    }

    /// A flight control that gilrs passes over, and not a keyboard, mouse or tilt sensor.
    fn is_left_out(&self) -> bool {
        let on_a_joystick = |code: &u16| matches!(code, 0x100..0x110 | 0x120..0x140 | 0x2C0..);
        let tilts =
            self.handle.device_properties().is_ok_and(|all| all.get(InputProperty::Accelerometer));
        let gilrs_has_it = !self.buttons.is_empty() && self.axes.len() >= 2;
        let has_controls = self.buttons.len() + self.axes.len() > 0;
        has_controls && !gilrs_has_it && !tilts && self.buttons.iter().all(on_a_joystick)
    }

    /// Returns false once the device has been unplugged.
    pub fn read_into(&self, device: &mut Device) -> bool {
        loop {
            let event = match self.handle.read_input_event() {
                Ok(event) => event,
                Err(error) => return error.kind() == ErrorKind::WouldBlock,
            };
            let axis = self.axes.iter().find(|(code, _)| *code == event.code);
            let button = self.buttons.iter().position(|code| *code == event.code);
            match (event.kind, axis, button) {
                (EventKind::Absolute, Some(&(code, travel)), _) => {
                    device.move_axis(code.into(), travel.scale(event.value));
                }
                (EventKind::Key, _, Some(at)) => {
                    device.set(Switch::Button(at + 1), event.value != 0)
                }
                _ => {}
            }
        }
    }
}

fn codes<const BYTES: usize>(handle: &EvdevHandle<File>, kind: EventKind) -> Option<Vec<u16>> {
    let mut bits = [0; BYTES];
    handle.event_bits_raw(kind, &mut bits).ok()?;
    let present = (0..BYTES * 8).filter(|code| bits[code / 8] & (1 << (code % 8)) != 0);
    Some(present.map(|code| code as u16).collect())
}

/// Asks a device that gilrs has opened where its axes stand.
pub fn read_positions(path: &Path, device: &mut Device) {
    let axes = Node::open(path).map(|(read, _)| read.axes).unwrap_or_default();
    for (code, value) in axes.iter().filter_map(|axis| Some((axis.code, axis.value?))) {
        device.move_axis(code, value);
    }
}

/// Watches for new device nodes.
#[derive(Default)]
pub struct Scanner {
    /// Each with its inode, since a device that is plugged in again may get the same path.
    known: Vec<(PathBuf, u64)>,
    scanned: Option<Instant>,
}

impl Scanner {
    pub fn new_devices(&mut self) -> Vec<(Device, Node)> {
        if self.scanned.is_some_and(|scanned| scanned.elapsed() < SCAN_EVERY) {
            return Vec::new();
        }
        self.scanned = Some(Instant::now());
        let mut present: Vec<_> = (fs::read_dir("/dev/input").into_iter().flatten().flatten())
            .filter(|entry| entry.file_name().to_string_lossy().starts_with("event"))
            .map(|entry| (entry.path(), entry.ino()))
            .collect();
        present.sort();
        let mut found = Vec::new();
        // One that cannot be opened is tried again: its permissions are set after it appears.
        present.retain(|entry| {
            self.known.contains(entry) || Node::open(&entry.0).map(|one| found.push(one)).is_some()
        });
        self.known = present;
        found.retain(|(_, node)| node.is_left_out());
        found
    }
}
