//! Reads the hardware through gilrs's lower layer, which gives raw values with no filters.

use gilrs_core::{EvCode, EventType, Gamepad, Gilrs, native_ev_codes as codes};

use super::device::Travel;
use super::{Device, Switch};

/// In this order, a gamepad's buttons are numbered the same on every system.
const GAMEPAD_BUTTONS: [EvCode; 10] = [
    codes::BTN_SOUTH,
    codes::BTN_EAST,
    codes::BTN_WEST,
    codes::BTN_NORTH,
    codes::BTN_LT,
    codes::BTN_RT,
    codes::BTN_SELECT,
    codes::BTN_START,
    codes::BTN_LTHUMB,
    codes::BTN_RTHUMB,
];

/// Where a listed device's events come from.
enum Source {
    Gilrs {
        id: usize,
        buttons: Vec<EvCode>,
    },
    #[cfg(target_os = "linux")]
    Evdev(super::evdev::Node),
}

/// The devices that are plugged in now. The default has none and never finds any.
#[derive(Default)]
pub struct Joysticks {
    gilrs: Option<Gilrs>,
    #[cfg(target_os = "linux")]
    scanner: Option<super::evdev::Scanner>,
    devices: Vec<Device>,
    sources: Vec<Source>,
}

impl Joysticks {
    pub fn open() -> Result<Self, String> {
        let gilrs = Gilrs::new().map_err(|error| format!("cannot read joysticks: {error}"))?;
        let mut found: Vec<_> =
            (0..gilrs.last_gamepad_hint()).filter_map(|id| describe(&gilrs, id)).collect();
        found.sort_by_key(|(device, _)| device.name.clone());
        let mut joysticks = Self {
            gilrs: Some(gilrs),
            #[cfg(target_os = "linux")]
            scanner: Some(Default::default()),
            ..Self::default()
        };
        found.into_iter().for_each(|(device, source)| joysticks.add(device, source));
        #[cfg(target_os = "linux")]
        joysticks.scan();
        Ok(joysticks)
    }

    /// Made-up devices that stay as they are.
    pub fn still(devices: Vec<Device>) -> Self {
        Self { devices, ..Self::default() }
    }

    pub fn devices(&self) -> &[Device] {
        &self.devices
    }

    /// Call once a frame.
    pub fn poll(&mut self) {
        self.devices.iter_mut().for_each(Device::begin_frame);
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            self.apply(event.id, event.event);
        }
        #[cfg(target_os = "linux")]
        {
            self.scan();
            for at in (0..self.sources.len()).rev() {
                if let Source::Evdev(node) = &self.sources[at]
                    && !node.read_into(&mut self.devices[at])
                {
                    self.remove(at);
                }
            }
        }
    }

    #[cfg(target_os = "linux")]
    fn scan(&mut self) {
        let found = self.scanner.as_mut().map(super::evdev::Scanner::new_devices);
        for (device, node) in found.unwrap_or_default() {
            self.add(device, Source::Evdev(node));
        }
    }

    fn add(&mut self, mut device: Device, source: Source) {
        let plain = device.name.clone();
        for twin in 2.. {
            if self.devices.iter().all(|other| other.name != device.name) {
                break;
            }
            device.name = format!("{plain} #{twin}");
        }
        device.begin_frame();
        self.devices.push(device);
        self.sources.push(source);
    }

    fn remove(&mut self, at: usize) {
        self.devices.remove(at);
        self.sources.remove(at);
    }

    fn apply(&mut self, id: usize, event: EventType) {
        let Some(gilrs) = &self.gilrs else { return };
        let listed = self.sources.iter().enumerate().find_map(|(at, source)| match source {
            Source::Gilrs { id: own, buttons } if *own == id => Some((at, buttons)),
            Source::Gilrs { .. } | Source::Evdev(_) => None,
        });
        match (event, listed) {
            (EventType::Connected, None) => {
                if let Some((device, source)) = describe(gilrs, id) {
                    self.add(device, source);
                }
            }
            (EventType::Disconnected, Some((at, _))) => self.remove(at),
            (EventType::AxisValueChanged(raw, code), Some((at, _))) => {
                if let Some(travel) = gilrs.gamepad(id).and_then(|pad| travel(pad, code)) {
                    self.devices[at].move_axis(axis_code(code), travel.scale(raw));
                }
            }
            (EventType::ButtonPressed(code) | EventType::ButtonReleased(code), Some((at, all))) => {
                if let Some(index) = all.iter().position(|button| *button == code) {
                    let on = matches!(event, EventType::ButtonPressed(_));
                    self.devices[at].set(Switch::Button(index + 1), on);
                }
            }
            _ => {}
        }
    }
}

/// On Linux, the kernel's own number for the axis.
pub(super) fn axis_code(code: EvCode) -> u32 {
    code.into_u32() & if cfg!(target_os = "linux") { 0xFFFF } else { u32::MAX }
}

fn travel(pad: &Gamepad, code: EvCode) -> Option<Travel> {
    pad.axis_info(code).map(|info| Travel { low: info.min, high: info.max })
}

fn describe(gilrs: &Gilrs, id: usize) -> Option<(Device, Source)> {
    let pad = gilrs.gamepad(id).filter(|pad| pad.is_connected())?;
    let axes =
        pad.axes().iter().filter_map(|&code| Some(travel(pad, code)?.unread(axis_code(code))));
    let mut device = Device::new(pad.name().trim(), axes.collect(), pad.buttons().len());
    let mut buttons = pad.buttons().to_vec();
    device.gamepad = GAMEPAD_BUTTONS.iter().all(|button| buttons.contains(button));
    if device.gamepad {
        buttons.retain(|button| !GAMEPAD_BUTTONS.contains(button));
        buttons.splice(..0, GAMEPAD_BUTTONS);
    }
    #[cfg(target_os = "linux")]
    super::evdev::read_positions(gilrs_core::LinuxGamepadExt::devpath(pad), &mut device);
    Some((device, Source::Gilrs { id, buttons }))
}
