//! `talkon controls`: lists the joysticks, throttles and pedals that are plugged in.

use std::io::{self, Write};

use super::Failure;
use crate::input::{Bindings, Device, Joysticks};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the devices as JSON
    #[arg(long)]
    json: bool,
}

pub fn execute(arguments: Arguments) -> Result<(), Failure> {
    let joysticks = Joysticks::open()?;
    let (devices, mut out) = (joysticks.devices(), io::stdout());
    if arguments.json {
        return Ok(writeln!(
            out,
            "{}",
            serde_json::to_string_pretty(devices).map_err(io::Error::from)?
        )?);
    }
    let path = Bindings::usual_path();
    let bindings = path.as_deref().map(Bindings::load).transpose()?.unwrap_or_default();
    if devices.is_empty() {
        writeln!(out, "No joystick is plugged in. The keyboard and mouse can do everything.")?;
    }
    devices.iter().try_for_each(|device| describe(&mut out, device, &bindings))?;
    Ok(writeln!(out, "To change a binding, run `talkon` and choose Controls.")?)
}

fn describe(out: &mut impl Write, device: &Device, bindings: &Bindings) -> io::Result<()> {
    writeln!(out, "{} (buttons: {})", device.name, device.buttons)?;
    let profile = bindings.profile(device);
    for axis in &device.axes {
        let value = axis.value.map_or("unknown".into(), |value| format!("{value:+.2}"));
        let role =
            profile.axes.iter().find(|one| one.axis == axis.code).map(|one| one.role.to_string());
        let purpose = role.unwrap_or_else(|| if axis.hat { "Hat" } else { "Unbound" }.into());
        writeln!(out, "  axis {:<3}{value:>8}  {purpose}", axis.code)?;
    }
    writeln!(out)
}
