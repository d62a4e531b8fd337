//! The page of axes: which control has each role, and how it is shaped.

use egui::{DragValue, Grid, RichText, Sense, Shape, Stroke, Ui, vec2};
use strum::IntoEnumIterator;

use crate::app::theme::{EDGE, FAINT, caption};
use crate::displays::GREEN;
use crate::input::{AxisBinding, Bindings, Device, Role};

/// The way to move a control while binding it, which tells whether it needs inverting.
pub fn gesture(role: Role) -> &'static str {
    match role {
        Role::Pitch => "pull the stick back",
        Role::Roll | Role::SlewRight | Role::LookRight | Role::Steering => {
            "move the control to the right"
        }
        Role::Rudder => "push the right pedal, or twist to the right",
        Role::Throttle | Role::SecondThrottle => "push the lever forward from idle",
        Role::Zoom => "move the control from wide to close",
        Role::Brakes | Role::LeftBrake | Role::RightBrake | Role::Accelerator => "press the pedal",
        Role::SlewUp | Role::LookUp => "move the control up",
    }
}

/// Returns the role that the user has asked to bind.
pub fn show(ui: &mut Ui, devices: &[Device], bindings: &mut Bindings) -> Option<Role> {
    let mut wanted = None;
    Grid::new("axes").striped(true).spacing([12.0, 5.0]).min_col_width(20.0).show(ui, |ui| {
        for heading in ["Role", "", "Control", "Response", "Invert", "Dead zone", "Curve", "Detent"]
        {
            ui.label(caption(heading));
        }
        ui.end_row();
        for role in Role::iter() {
            ui.label(role.to_string());
            wanted = ui.button("Bind").clicked().then_some(role).or(wanted);
            let bound: Vec<_> = (devices.iter())
                .flat_map(|device| {
                    bindings.profile(device).axes.clone().into_iter().map(move |one| (device, one))
                })
                .filter(|(_, binding)| binding.role == role)
                .collect();
            if bound.is_empty() {
                ui.label(RichText::new("none").color(FAINT));
                ui.end_row();
            }
            for (index, (device, binding)) in bound.into_iter().enumerate() {
                (0..2 * index.min(1)).for_each(|_| _ = ui.label(""));
                let edited = row(ui, device, binding);
                if edited != Some(binding) {
                    let axes = &mut bindings.profile_mut(device).axes;
                    axes.retain(|other| *other != binding);
                    axes.extend(edited);
                }
                ui.end_row();
            }
        }
    });
    wanted
}

/// Returns the binding as edited, or `None` if it was removed.
fn row(ui: &mut Ui, device: &Device, mut binding: AxisBinding) -> Option<AxisBinding> {
    ui.label(format!("{}, axis {}", device.name, binding.axis));
    response(ui, &binding, device.axis(binding.axis));
    ui.checkbox(&mut binding.invert, "");
    let share = |value, range| DragValue::new(value).range(range).speed(0.005).fixed_decimals(2);
    ui.add(share(&mut binding.dead_zone, 0.0..=AxisBinding::MOST_DEAD_ZONE));
    ui.add(share(&mut binding.curve, 0.0..=1.0));
    match binding.role == Role::Throttle {
        true => ui.add(share(&mut binding.detent, AxisBinding::LOWEST_DETENT..=1.0)),
        false => ui.label(""),
    };
    Some(binding).filter(|_| !ui.button("Remove").clicked())
}

/// Output against travel, with a dot where the control is now.
fn response(ui: &mut Ui, binding: &AxisBinding, position: Option<f64>) {
    let (plot, _) = ui.allocate_exact_size(vec2(72.0, 30.0), Sense::hover());
    let point = |position: f64| {
        let output = binding.shape(position) as f32;
        let up = if binding.role.is_centred() { (output + 1.0) / 2.0 } else { output };
        plot.shrink(3.0).lerp_inside(vec2((position as f32 + 1.0) / 2.0, 1.0 - up))
    };
    let painter = ui.painter();
    painter.rect_filled(plot, 2, EDGE.gamma_multiply(0.5));
    let curve = (-16..=16).map(|step| point(f64::from(step) / 16.0)).collect();
    painter.add(Shape::line(curve, Stroke::new(1.2, FAINT)));
    position
        .into_iter()
        .for_each(|position| _ = painter.circle_filled(point(position), 3.0, GREEN));
}
