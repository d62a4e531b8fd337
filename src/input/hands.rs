//! A person's hands in whichever seat they have.

use super::flying::Flying;
use super::{Action, Intent, Menu, Role, switches};
use crate::geo::{Vec2, Vec3};
use crate::seat::{Axis, Command, Duty, Percept};

#[derive(Default)]
pub struct Hands {
    pub menu: Menu,
    flying: Flying,
    /// The continuous commands of the last frame, which are sent again only if they change.
    standing: Vec<Command>,
}

impl Hands {
    /// Call in each frame that the agent has the seat, so that taking over starts clean.
    pub fn rest(&mut self, intent: &Intent) {
        self.menu = Menu::default();
        self.standing.clear();
        self.flying.rest(intent);
    }

    /// Centres whatever is still deflected, so that the agent does not inherit it.
    pub fn let_go(&mut self, percept: &Percept) -> Vec<Command> {
        self.flying.trim = Vec2::zeros();
        self.commands(&Intent::default(), percept, Vec3::zeros())
    }

    /// Right and back, as a share of the stick's travel.
    pub fn trim(&self) -> Vec2 {
        self.flying.trim
    }

    /// `gaze` is the way that someone on the ground is looking.
    pub fn commands(&mut self, intent: &Intent, percept: &Percept, gaze: Vec3) -> Vec<Command> {
        let slewing = self.menu.line.is_none();
        let standing = match (&percept.cockpit, &percept.brief.duty) {
            (Some(cockpit), _) => self.flying.standing(intent, cockpit, slewing),
            (None, Duty::Crew(_)) => vec![wheel(intent)],
            (None, Duty::Pilot(_) | Duty::Jtac(_) | Duty::Agency(_)) => Vec::new(),
        };
        let mut commands = standing.clone();
        commands.retain(|command| !self.standing.contains(command));
        self.standing = standing;
        if let Some(cockpit) = &percept.cockpit {
            self.flying.commands(intent, percept, cockpit, &mut commands);
        }
        commands
            .extend(intent.pressed.iter().filter_map(|&one| switches::command(one, percept, gaze)));
        commands.extend(self.menu.work(intent, percept));
        commands
    }
}

/// A wheel and pedals, or else the stick, with forward to drive and back to brake.
fn wheel(intent: &Intent) -> Command {
    let by_keys = intent.between(Action::NoseUp, Action::NoseDown);
    let by_stick = if by_keys == 0.0 { -intent.axis(Role::Pitch) } else { by_keys };
    let by_pedals = intent.axis(Role::Accelerator) - intent.braking();
    let steer = intent.axis(Role::Steering);
    Command::Wheel {
        steer: Axis::clamped(if steer == 0.0 { intent.axis(Role::Roll) } else { steer }),
        accelerate: Axis::clamped(by_pedals + by_stick),
    }
}
