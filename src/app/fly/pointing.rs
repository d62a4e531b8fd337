//! A JTAC points with the mouse: at a contact to make it the target, and at the ground to choose
//! the landmark of a talk-on. The call that this makes is shown before it is sent.

use egui::{Align2, Button, RichText, Sense, Ui};

use super::instruments::pick;
use crate::app::graphics::Viewport;
use crate::app::theme::{ACCENT, FAINT, caption};
use crate::displays::{AMBER, Pen};
use crate::geo::Vec3;
use crate::seat::radio::{Call, Message, replies};
use crate::seat::{Command, Contact, Percept, Shown};
use crate::terrain::Terrain;

#[derive(Default)]
pub struct Pointing {
    landmark_m: Option<Vec3>,
}

impl Pointing {
    pub fn point(
        &mut self,
        ui: &Ui,
        viewport: &Viewport,
        percept: &Shown,
        terrain: &Terrain,
    ) -> Option<Command> {
        let seen_at = |at_m: Vec3| viewport.project(at_m - viewport.camera.position_m);
        if let Some(point) = self.landmark_m.and_then(seen_at) {
            let pen = Pen::new(ui.painter(), point, 1.0, 12.0, AMBER);
            pen.circle(10.0);
            pen.text([0.0, 13.0], Align2::CENTER_TOP, "LANDMARK");
        }
        let response = ui.interact(viewport.screen, ui.scope_id().with("pointing"), Sense::CLICK);
        let click = response.interact_pointer_pos().filter(|_| response.clicked())?;
        pick(percept, click, seen_at).or_else(|| {
            self.landmark_m = viewport.ground_at(click, terrain);
            None
        })
    }

    /// What the dialogue calls for, with the landmark that was pointed at. `None` if that makes no
    /// difference to it.
    pub fn reply(&self, percept: &Percept) -> Option<Command> {
        self.by_landmark(percept, &suggested(percept)?)
    }

    fn by_landmark(&self, percept: &Percept, call: &Command) -> Option<Command> {
        let (exchange, target) = (percept.ledger?.foremost()?, designated(percept)?);
        let at_m = self.landmark_m.filter(|_| is_talk_on(call))?;
        Some(percept.tell(exchange, percept.talk_on_by(exchange, target, at_m)?))
    }

    /// The next call to the pilot. Returns it when the user sends it.
    pub fn draft(&self, ui: &mut Ui, percept: &Percept) -> Option<Command> {
        ui.label(caption("Your next call"));
        let hint = |ui: &mut Ui, words| _ = ui.colored_label(FAINT, words);
        let Some(target) = designated(percept) else {
            hint(ui, "Click a contact to make it the target.");
            return None;
        };
        ui.label(format!("Target: {}", target.seen.label()));
        if !percept.is_live_enemy(target) {
            ui.colored_label(AMBER, "That is no known enemy. Click another.");
            return None;
        }
        let exchange = percept.ledger?.foremost();
        let offer = || Some(percept.tell(exchange?, percept.offer(exchange?, target)?));
        let Some(call) = suggested(percept).or_else(offer) else {
            hint(
                ui,
                "It can be briefed once a pilot has checked in, and any troops near it agree.",
            );
            return None;
        };
        let call = self.by_landmark(percept, &call).unwrap_or(call);
        if let Command::Transmit { net, to, message } = call.clone() {
            let words =
                Call { from: percept.brief.callsign.clone(), to, net, message }.text(percept.brief);
            ui.label(RichText::new(words).size(13.0));
        }
        if is_talk_on(&call) {
            hint(ui, "Click the ground to talk on from the landmark nearest there.");
        }
        let send = ui.add_enabled(!percept.radio.speaking, Button::new("Send").fill(ACCENT));
        send.clicked().then_some(call)
    }
}

fn designated<'a>(percept: &Percept<'a>) -> Option<&'a Contact> {
    percept.contact(percept.laser?.on?)
}

fn suggested(percept: &Percept) -> Option<Command> {
    replies(percept).into_iter().find(|line| line.suggested)?.command
}

fn is_talk_on(call: &Command) -> bool {
    matches!(call, Command::Transmit { message: Message::Landmark(_) | Message::TalkOn(_), .. })
}
