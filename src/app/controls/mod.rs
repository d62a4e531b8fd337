//! The controls screen: bind by moving a control, shape each axis, and watch it all live.

mod axes;
mod live;

use egui::{Button, CentralPanel, Frame, Grid, Id, Key, Modal, Panel, RichText, ScrollArea, Ui};
use strum::IntoEnumIterator;

use super::Desk;
use super::theme::{self, FAINT, SLATE, caption};
use crate::displays::{AMBER, RED};
use crate::input::{
    Action, AxisBinding, Bindings, ButtonBinding, Capture, Captured, Controller, Device, Group,
    Role,
};

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Axis(Role),
    Action(Action),
}

#[derive(Default)]
pub struct Controls {
    /// `None` is the page of axes.
    page: Option<Group>,
    waiting: Option<(Wanted, Capture)>,
    /// Bindings that wait for the user's consent, and what they would take from other uses.
    proposed: Option<(Bindings, Vec<String>)>,
    unsaved: Option<String>,
}

impl Controls {
    /// Returns true when the user has finished. Each change is saved as it is made.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let mut bindings = desk.controller.bindings().clone();
        let is_idle = self.waiting.is_none() && self.proposed.is_none();
        let escaped = is_idle && ui.input(|input| input.key_pressed(Key::Escape));
        self.ask(ui, &mut bindings);
        let (devices, mut captured) = (desk.joysticks.devices(), bindings.clone());
        let gainer = self.waiting.as_ref().map(|(wanted, _)| match wanted {
            Wanted::Axis(role) => role.to_string(),
            Wanted::Action(action) => action.label().to_string(),
        });
        self.capture(ui, desk, &mut captured);
        if let Some(gainer) = gainer.filter(|_| captured != bindings) {
            match bindings.taken_by(&captured, &gainer, devices) {
                taken if taken.is_empty() => bindings = captured,
                taken => self.proposed = Some((captured, taken)),
            }
        }
        let padded = Frame::new().fill(SLATE).inner_margin(16);
        let done = Panel::top("heading").frame(padded).show(ui, |ui| self.heading(ui, desk)).inner;
        Panel::right("devices").frame(padded).exact_size(390.0).resizable(false).show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| live::show(ui, devices, &mut bindings));
        });
        CentralPanel::default().frame(padded).show(ui, |ui| {
            let wanted = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.page {
                None => axes::show(ui, devices, &mut bindings)
                    .map(|role| (Wanted::Axis(role), Capture::axis())),
                Some(group) => actions(ui, group, devices, &mut bindings)
                    .map(|one| (Wanted::Action(one), Capture::switch())),
            });
            self.waiting = wanted.inner.or(self.waiting.take());
        });
        if bindings != *desk.controller.bindings() {
            let failed = desk.bindings_path.as_ref().and_then(|path| bindings.save(path).err());
            self.unsaved = failed
                .map(|error| format!("These changes hold for now, but were not saved: {error}"));
            desk.controller = Controller::new(bindings);
        }
        done || escaped
    }

    fn ask(&mut self, ui: &Ui, bindings: &mut Bindings) {
        let Some((proposed, taken)) = &self.proposed else { return };
        let modal = Modal::new(Id::unique("in use")).frame(theme::dialog()).show(ui.ctx(), |ui| {
            ui.label(format!("That is in use. It would take {}.", taken.join(", and ")));
            ui.horizontal(|ui| ["Take it", "Leave it"].map(|words| ui.button(words).clicked()))
                .inner
        });
        let [take, leave] = modal.inner;
        if take {
            bindings.clone_from(proposed);
        }
        self.proposed.take_if(|_| take || leave || modal.should_close());
    }

    fn heading(&mut self, ui: &mut Ui, desk: &Desk) -> bool {
        let row = ui.horizontal(|ui| {
            ui.heading("Controls");
            ui.add_space(20.0);
            ui.selectable_value(&mut self.page, None, "Axes");
            Group::iter().for_each(|group| {
                _ = ui.selectable_value(&mut self.page, Some(group), group.to_string())
            });
            ui.add_space(20.0);
            ui.button("Done").clicked()
        });
        let (colour, words) = match (&self.waiting, &self.unsaved, &desk.bindings_path) {
            (Some((Wanted::Axis(role), _)), ..) => {
                (AMBER, format!("{role}: {}. Escape cancels.", axes::gesture(*role)))
            }
            (Some((Wanted::Action(action), _)), ..) => (
                AMBER,
                format!(
                    "{}: press a key, button or hat, with shift if you like. Escape cancels.",
                    action.label()
                ),
            ),
            (None, Some(why), _) => (RED, why.clone()),
            (None, None, Some(path)) => (FAINT, format!("Changes are saved in {}", path.display())),
            (None, None, None) => (FAINT, "Changes last until you quit.".into()),
        };
        ui.colored_label(colour, words);
        row.inner
    }

    fn capture(&mut self, ui: &Ui, desk: &Desk, bindings: &mut Bindings) {
        let Some((wanted, capture)) = &mut self.waiting else { return };
        // The key that is being bound must not also press a button of this screen.
        ui.memory_mut(|memory| memory.stop_text_input());
        let devices = desk.joysticks.devices();
        let is_shift = |device: &Device, on| {
            bindings
                .profile(device)
                .buttons
                .iter()
                .any(|one| one.action == Action::Shift && one.on == on)
        };
        let holds_shift = |device: &Device| {
            bindings
                .profile(device)
                .buttons
                .iter()
                .any(|one| one.action == Action::Shift && device.is_on(one.on))
        };
        match (*wanted, capture.watch(devices, &desk.keyboard)) {
            (_, None) => return,
            (Wanted::Axis(role), Some(Captured::Axis { device, code, fell })) => {
                bindings.bind_axis(&devices[device], AxisBinding::new(role, code, fell));
            }
            (Wanted::Action(action), Some(Captured::Key(chord))) => {
                bindings.bind_key(action, Some(chord))
            }
            (Wanted::Action(action), Some(Captured::Switch { device, switch })) => {
                if action != Action::Shift && is_shift(&devices[device], switch) {
                    return;
                }
                let shifted = action != Action::Shift && devices.iter().any(holds_shift);
                bindings
                    .bind_button(&devices[device], ButtonBinding { action, on: switch, shifted });
            }
            _ => {}
        }
        self.waiting = None;
    }
}

/// Returns the action that the user has asked to bind.
fn actions(
    ui: &mut Ui,
    group: Group,
    devices: &[Device],
    bindings: &mut Bindings,
) -> Option<Action> {
    let mut wanted = None;
    Grid::new("actions").striped(true).spacing([18.0, 6.0]).num_columns(3).show(ui, |ui| {
        for heading in ["Action", "", "Bound to (click to remove)"] {
            ui.label(caption(heading));
        }
        ui.end_row();
        for action in Action::iter().filter(|action| action.group() == group) {
            ui.label(action.label());
            wanted = ui.button("Bind").clicked().then_some(action).or(wanted);
            ui.vertical(|ui| bound_to(ui, action, devices, bindings));
            ui.end_row();
        }
    });
    wanted
}

fn bound_to(ui: &mut Ui, action: Action, devices: &[Device], bindings: &mut Bindings) {
    let chip = |text: String, on: bool| Button::new(RichText::new(text).monospace()).selected(on);
    let keys = bindings.keys(action);
    for chord in &keys {
        if ui.add(chip(chord.to_string(), false)).clicked() {
            bindings.bind_key(action, keys.iter().copied().find(|other| other != chord));
        }
    }
    for device in devices {
        let buttons = bindings.profile(device).buttons.clone();
        for button in buttons.iter().filter(|button| button.action == action) {
            if ui
                .add(chip(
                    format!("{}: {}", device.name, button.control()),
                    device.is_on(button.on),
                ))
                .clicked()
            {
                bindings.profile_mut(device).buttons.retain(|other| other != button);
            }
        }
    }
}
