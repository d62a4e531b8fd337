//! Acting by stick and switches: a number from -1 to 1 for each control. All zeros press nothing.

use super::View;
use super::observation::SLOT_COUNT;
use crate::seat::radio::{self, Reply};
use crate::seat::switches::Switch;
use crate::seat::{Axis, Cockpit, Command, Duty, FlirCommand, Holds, Levers, Percept, Status};

/// A button is pressed above this, and a lever is moved beyond it either way.
const PRESSED: f64 = 0.5;

const STICK: [&str; 4] = ["pitch", "roll", "rudder", "throttle"];
const OTHER_AXES: [&str; 6] =
    ["slew_right", "slew_up", "wheel_brakes", "gear", "flaps", "speed_brake"];
const WHEEL: [&str; 2] = ["steer", "accelerate"];

#[derive(Clone, Debug)]
pub struct Controls {
    /// Of the axes, and then of the buttons.
    pub names: Vec<String>,
    buttons: Vec<Button>,
}

#[derive(Clone, Copy, Debug)]
enum Button {
    Switch(Switch),
    Smoke,
    HoldFire,
    TakeCover,
    Dismount,
    /// The contact in that slot of the observation.
    Designate(usize),
    Engage(usize),
    /// That line of the reply menu.
    Call(usize),
}

impl Controls {
    pub fn stick() -> Self {
        Self { names: STICK.map(String::from).into(), buttons: Vec::new() }
    }

    /// `None` for a seat that has nothing to work by hand.
    pub fn of(percept: &Percept) -> Option<Self> {
        let switches = Switch::ALL.iter().copied().map(Button::Switch);
        let designations = (0..SLOT_COUNT).map(Button::Designate);
        let (axes, mut buttons): (Vec<&str>, Vec<Button>) = match percept.brief.duty {
            Duty::Pilot(_) => {
                ([&STICK[..], &OTHER_AXES].concat(), switches.chain(designations).collect())
            }
            Duty::Jtac(_) => {
                let laser = switches.filter(|it| matches!(it, Button::Switch(Switch::Laser(_))));
                (Vec::new(), laser.chain([Button::Smoke]).chain(designations).collect())
            }
            Duty::Crew(_) => {
                let own = [Button::HoldFire, Button::TakeCover, Button::Dismount].into_iter();
                (WHEEL.into(), own.chain((0..SLOT_COUNT).map(Button::Engage)).collect())
            }
            Duty::Agency(_) => return None,
        };
        let replies = radio::replies(percept);
        buttons.extend((0..replies.len()).map(Button::Call));
        let names = axes.into_iter().map(String::from);
        let names = names.chain(buttons.iter().map(|button| button.name(&replies))).collect();
        Some(Self { names, buttons })
    }

    pub fn mark(&self, percept: &Percept, view: &mut View) {
        if percept.own.status == Status::Destroyed {
            return;
        }
        let (axis_count, replies) = (self.axis_count(), self.replies(percept));
        view.mask[..axis_count].fill(1);
        for (index, button) in (axis_count..).zip(&self.buttons) {
            view.mask[index] = button.command(percept, view, &replies).is_some().into();
        }
    }

    pub fn commands(&self, values: &[f64], percept: &Percept, view: &View) -> Vec<Command> {
        let (axes, buttons) = values.split_at(self.axis_count());
        let mut commands = match (&percept.cockpit, axes) {
            (Some(cockpit), _) => fly(axes, cockpit),
            (None, &[steer, accelerate]) if !percept.own.is_riding => {
                let [steer, accelerate] = [steer, accelerate].map(Axis::clamped);
                vec![Command::Wheel { steer, accelerate }]
            }
            (None, _) => Vec::new(),
        };
        let mut pressed = Vec::from_iter(buttons.iter().zip(&self.buttons));
        pressed.retain(|(value, _)| **value > PRESSED);
        if pressed.is_empty() {
            return commands;
        }
        // Only one contact can be chosen and one call made: those that are pressed hardest.
        let replies = self.replies(percept);
        let (mut target, mut call) = ((0.0, None), (0.0, None));
        for (&value, button) in pressed {
            let Some(command) = button.command(percept, view, &replies) else { continue };
            let best = match button {
                Button::Designate(_) | Button::Engage(_) => &mut target,
                Button::Call(_) => &mut call,
                Button::Switch(_)
                | Button::Smoke
                | Button::HoldFire
                | Button::TakeCover
                | Button::Dismount => {
                    commands.push(command);
                    continue;
                }
            };
            if value > best.0 {
                *best = (value, Some(command));
            }
        }
        commands.extend(target.1.into_iter().chain(call.1));
        commands
    }

    fn axis_count(&self) -> usize {
        self.names.len() - self.buttons.len()
    }

    fn replies(&self, percept: &Percept) -> Vec<Reply> {
        let has_calls = matches!(self.buttons.last(), Some(Button::Call(_)));
        if has_calls { radio::replies(percept) } else { Vec::new() }
    }
}

impl Button {
    fn name(self, replies: &[Reply]) -> String {
        match self {
            Self::Switch(switch) => switch.name().into(),
            Self::Smoke => "smoke".into(),
            Self::HoldFire => "hold_fire".into(),
            Self::TakeCover => "take_cover".into(),
            Self::Dismount => "dismount".into(),
            Self::Designate(slot) => format!("designate.contact_{slot}"),
            Self::Engage(slot) => format!("engage.contact_{slot}"),
            // Its label changes as the dialogue goes on.
            Self::Call(0) => "call.routine".into(),
            Self::Call(line) => {
                format!(
                    "call.{}",
                    replies[line].label.to_lowercase().replace(':', "").replace(' ', "_")
                )
            }
        }
    }

    fn command(self, percept: &Percept, view: &View, replies: &[Reply]) -> Option<Command> {
        match self {
            Self::Switch(switch) => switch.command(percept),
            Self::Smoke => {
                let marked = percept.contact(percept.laser?.on?)?;
                Some(Command::MarkWithSmoke(marked.fix.position_at(percept.time_s).xy()))
            }
            Self::HoldFire => percept.engaging.map(|_| Command::Engage(None)),
            Self::TakeCover => {
                let is_on_foot = matches!(&percept.brief.duty, Duty::Crew(it) if it.is_on_foot);
                is_on_foot.then_some(Command::TakeCover(!percept.own.is_in_cover))
            }
            Self::Dismount => percept.own.is_riding.then_some(Command::Dismount),
            Self::Designate(slot) => view.slots.0[slot].map(Command::Designate),
            Self::Engage(slot) => view.slots.0[slot].map(|id| Command::Engage(Some(id))),
            Self::Call(line) => {
                replies.get(line).filter(|_| !percept.radio.speaking)?.command.clone()
            }
        }
    }
}

fn fly(axes: &[f64], Cockpit { flight, .. }: &Cockpit) -> Vec<Command> {
    let [pitch, roll, rudder] = [0, 1, 2].map(|index| Axis::clamped(axes[index]));
    // A stick at rest would leave the autopilot flying.
    let has_holds = flight.holds != Holds::default();
    let mut commands = Vec::from_iter(has_holds.then(|| Command::Autopilot(Holds::default())));
    commands.extend([
        Command::Stick { pitch, roll },
        Command::Pedals(rudder),
        Command::Throttle(Axis::clamped((axes[3].max(-1.0) + 1.0) / 2.0)),
    ]);
    if let &[right, up, wheel_brakes, gear, flaps, speed_brake] = &axes[STICK.len()..] {
        let [right, up] = [right, up].map(Axis::clamped);
        commands.push(Command::Flir(FlirCommand::Slew { right, up }));
        let moved =
            |value: f64, was: f64| if value.abs() > PRESSED { (value > 0.0).into() } else { was };
        let levers = Levers {
            gear_down: moved(gear, flight.levers.gear_down.into()) > 0.0,
            flaps: moved(flaps, flight.levers.flaps),
            speed_brake: moved(speed_brake, flight.levers.speed_brake),
            wheel_brakes: wheel_brakes.clamp(0.0, 1.0),
        };
        commands.extend((levers != flight.levers).then_some(Command::Levers(levers)));
    }
    commands
}
