//! The pilot's commands, which the aircraft's own systems may overwrite.

use super::builtin::COMMANDS;
use super::scope::Scope;
use crate::flight::physics::Signal as S;
use crate::flight::program::{Cell, Register};

/// A command that some system writes, and what the last step left in it.
pub struct Overwritten {
    name: String,
    cell: Cell,
}

fn throttle_command(engine: usize) -> String {
    format!("fcs/throttle-cmd-norm[{engine}]")
}

/// What a system wrote stands until the pilot gives that command again.
pub fn begin(scope: &mut Scope<'_>) -> Vec<Overwritten> {
    let throttles = (0..scope.engines).map(|engine| (throttle_command(engine), S::Throttle));
    let commands = COMMANDS.iter().map(|&(name, signal)| (name.to_owned(), signal));
    let mut overwritten = Vec::new();
    for (name, signal) in commands.chain(throttles) {
        if scope.is_target(&name) {
            let is_stick = matches!(signal, S::Elevator | S::Aileron | S::Rudder | S::Throttle);
            let released = scope.signal(if is_stick { S::StickReleased } else { S::Scripted });
            let (given, (cell, kept)) = (scope.signal(signal), scope.memory());
            let value = scope.graph.select(released, kept, given);
            scope.define(&name, value);
            overwritten.push(Overwritten { name, cell });
        }
    }
    overwritten
}

/// JSBSim moves each throttle to its command before the channels run, so an engine feels what a
/// channel commands one step later. A pilot's hand must not undo that command in between.
pub fn move_throttles(overwritten: &[Overwritten], scope: &mut Scope<'_>) {
    for engine in 0..scope.engines {
        let name = throttle_command(engine);
        if let Some(command) = overwritten.iter().find(|it| it.name == name) {
            let (scripted, now) = (scope.signal(S::Scripted), scope.get(&name));
            let before = scope.graph.recall(command.cell);
            let position = scope.graph.select(scripted, now, before);
            scope.define(&format!("fcs/throttle-pos-norm[{engine}]"), position);
        }
    }
}

/// Returns where a step leaves the elevator, aileron, rudder and first throttle commands.
pub fn finish(overwritten: &[Overwritten], scope: &mut Scope<'_>) -> [Register; 4] {
    for Overwritten { name, cell } in overwritten {
        let value = scope.get(name);
        scope.remember(*cell, value);
    }
    [
        ("fcs/elevator-cmd-norm", S::Elevator),
        ("fcs/aileron-cmd-norm", S::Aileron),
        ("fcs/rudder-cmd-norm", S::Rudder),
        ("fcs/throttle-cmd-norm", S::Throttle),
    ]
    .map(
        |(name, signal)| if scope.is_target(name) { scope.output(name) } else { signal.register() },
    )
}
