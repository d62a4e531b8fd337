//! Flight controls that exist only for one process, through umockdev.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

pub const KEY: u16 = 1;
pub const AXIS: u16 = 3;
pub const FIRST_BUTTON: u16 = 0x120;

pub struct Mock {
    pub name: &'static str,
    /// Code, lowest value, highest value, and where it stands.
    pub axes: Vec<(u16, i32, i32, i32)>,
    pub buttons: u16,
    /// Seconds after it is opened, kind, code and value.
    pub moves: Vec<(f64, u16, u16, i32)>,
}

impl Mock {
    pub fn stick() -> Self {
        let axes = vec![(0, 0, 1000, 500), (1, 0, 1000, 500), (16, -1, 1, 0), (17, -1, 1, 0)];
        Self { name: "Test Stick", axes, buttons: 12, moves: Vec::new() }
    }

    pub fn pedals() -> Self {
        let axes = vec![(0, 0, 255, 0), (1, 0, 255, 0), (5, 0, 1000, 500)];
        Self { name: "Test Pedals", axes, buttons: 0, moves: Vec::new() }
    }

    /// Parked at three quarters of its travel.
    pub fn throttle() -> Self {
        Self { name: "Test Throttle", axes: vec![(6, 0, 1000, 750)], buttons: 1, moves: Vec::new() }
    }

    fn answers(&self, node: &str) -> String {
        let mut name = self.name.as_bytes().to_vec();
        name.resize(128, 0);
        let mut text = format!("@DEV {node}\nEVIOCGID 0 0300091201001101\n");
        let buttons = (0..self.buttons).map(|index| FIRST_BUTTON + index);
        let replies = [
            (format!("EVIOCGNAME(0) {}", self.name.len() + 1), name),
            ("EVIOCGBIT(1) 96".into(), bits(96, buttons)),
            ("EVIOCGBIT(3) 8".into(), bits(8, self.axes.iter().map(|axis| axis.0))),
            ("EVIOCGBIT(21) 16".into(), vec![0; 16]),
            ("EVIOCGKEY(0) 96".into(), vec![0; 96]),
        ];
        let positions = self.axes.iter().map(|&(code, low, high, value)| {
            let fields = [value, low, high, 0, 0, 0].map(i32::to_le_bytes);
            (format!("EVIOCGABS({code}) 0"), fields.as_flattened().to_vec())
        });
        for (request, bytes) in replies.into_iter().chain(positions) {
            let hex: String = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
            writeln!(text, "{request} {hex}").unwrap();
        }
        text
    }

    fn events(&self) -> String {
        let moves = self.moves.iter().map(|(at_s, kind, code, value)| {
            format!("E: {at_s:.6} {kind:04x} {code:04x} {value}\nE: {at_s:.6} 0000 0000 0\n")
        });
        "E: 0.000001 0000 0000 0\n".to_string() + &moves.collect::<String>()
    }
}

fn bits(bytes: usize, codes: impl Iterator<Item = u16>) -> Vec<u8> {
    let mut bits = vec![0; bytes];
    codes.for_each(|code| bits[usize::from(code / 8)] |= 1 << (code % 8));
    bits
}

/// The program, with these devices plugged in and no others. Their files go in `folder`.
pub fn talkon_with(mocks: &[Mock], folder: &Path) -> Command {
    let mut command = Command::new("umockdev-run");
    for (index, mock) in mocks.iter().enumerate() {
        let node = format!("/dev/input/event{index}");
        let description = format!(
            "P: /devices/virtual/input/input{index}/event{index}\nN: input/event{index}\n\
             E: DEVNAME={node}\nE: SUBSYSTEM=input\nE: ID_INPUT=1\nE: ID_INPUT_JOYSTICK=1\n\
             A: dev=13:{}\n",
            64 + index
        );
        let files = [
            ("-d", String::new(), description),
            ("-i", format!("{node}="), mock.answers(&node)),
            ("-e", format!("{node}="), mock.events()),
        ];
        for (option, prefix, text) in files {
            let path = folder.join(format!("device{index}{option}"));
            fs::write(&path, text).unwrap();
            command.arg(option).arg(format!("{prefix}{}", path.display()));
        }
    }
    command.arg("--").arg(env!("CARGO_BIN_EXE_talkon"));
    command.current_dir(folder).env("XDG_CONFIG_HOME", folder);
    command
}
