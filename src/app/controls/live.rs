//! Every device, with each axis and button as it stands now.

use egui::{Align2, FontId, Rect, RichText, Sense, Ui, vec2};

use crate::app::theme::{ACCENT, EDGE, FAINT, SLATE, TEXT, caption};
use crate::displays::GREEN;
use crate::input::{Bindings, Device, Switch};

pub fn show(ui: &mut Ui, devices: &[Device], bindings: &mut Bindings) {
    ui.label(caption("Plugged in"));
    ui.horizontal(|ui| {
        ui.label("Keyboard and mouse");
        ui.small_button("Defaults").clicked().then(|| bindings.reset_keys());
    });
    if devices.is_empty() {
        ui.label(
            RichText::new("Plug in a stick, throttle, pedals, wheel or gamepad at any time.")
                .color(FAINT),
        );
    }
    for device in devices {
        ui.separator();
        ui.horizontal(|ui| {
            ui.label(&device.name);
            ui.small_button("Defaults").clicked().then(|| bindings.reset(device));
            let first_name = device.name.rsplit_once(" #").map(|(name, _)| name);
            if let Some(twin) = devices.iter().find(|other| Some(&other.name[..]) == first_name) {
                ui.small_button("Swap twins").clicked().then(|| bindings.swap(twin, device));
            }
        });
        ui.horizontal_wrapped(|ui| axes(ui, device));
        ui.horizontal_wrapped(|ui| buttons(ui, device));
    }
}

fn axes(ui: &mut Ui, device: &Device) {
    ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
    for axis in &device.axes {
        let (bar, _) = ui.allocate_exact_size(vec2(84.0, 15.0), Sense::hover());
        let share = axis.value.map_or(0.0, |value| (value as f32 + 1.0) / 2.0);
        ui.painter().rect_filled(bar, 2, EDGE);
        ui.painter().rect_filled(
            Rect::from_min_size(bar.min, bar.size() * vec2(share, 1.0)),
            2,
            ACCENT,
        );
        let value = axis.value.map_or("?".into(), |value| format!("{value:+.2}"));
        let words = format!("{:2}: {value}", axis.code);
        ui.painter().text(
            bar.center(),
            Align2::CENTER_CENTER,
            words,
            FontId::monospace(10.0),
            TEXT,
        );
    }
}

fn buttons(ui: &mut Ui, device: &Device) {
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    ui.set_row_height(14.0);
    for number in 1..=device.buttons {
        let (lamp, _) = ui.allocate_exact_size(vec2(20.0, 14.0), Sense::hover());
        let (fill, ink) =
            if device.is_on(Switch::Button(number)) { (GREEN, SLATE) } else { (EDGE, FAINT) };
        ui.painter().rect_filled(lamp, 2, fill);
        ui.painter().text(
            lamp.center(),
            Align2::CENTER_CENTER,
            number,
            FontId::monospace(9.0),
            ink,
        );
    }
}
