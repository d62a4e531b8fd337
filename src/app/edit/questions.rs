//! Puts the open dialog to the user, and acts on the answer.

use egui::{Id, Key, Modal, RichText, Ui};

use super::dialogs::{Dialog, buttons};
use super::state::Edit;
use crate::app::theme;

impl Edit {
    pub(super) fn show_dialog(&mut self, ui: &Ui) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let modal = Modal::new(Id::unique("editor dialog")).frame(theme::dialog());
        let answered = modal.show(ui.ctx(), |ui| {
            ui.set_width(480.0);
            self.converse(ui, &mut dialog).is_some()
        });
        let escaped = ui.input(|input| input.key_pressed(Key::Escape));
        if !answered.inner && (!escaped || matches!(dialog, Dialog::Rescue(_))) {
            self.dialog = Some(dialog);
        }
    }

    /// `Some` once it is answered.
    fn converse(&mut self, ui: &mut Ui, dialog: &mut Dialog) -> Option<()> {
        let file = self.draft.path().display().to_string();
        match dialog {
            Dialog::Notice(words) => _ = ask(ui, words, &["OK"])?,
            Dialog::Rescue(text) => {
                let words = format!("Unsaved changes to {file} were left by an earlier editor.");
                match ask(ui, &words, &["Restore them", "Discard them"])? {
                    0 => self.draft.replace(None, std::mem::take(text)),
                    _ => self.draft.forget_rescue(),
                }
            }
            Dialog::Unsaved(exit) => {
                let words = format!("There are unsaved changes to {file}.");
                match ask(ui, &words, &["Keep them", "Discard them", "Cancel"])? {
                    0 => self.save(Some(exit.clone())),
                    1 => self.exit(exit.clone()),
                    _ => {}
                }
            }
            Dialog::Overwrite(path, then) => {
                let words = match self.draft.is_named() && path == self.draft.path() {
                    true => format!("Another program has changed {file} since it was opened."),
                    false => format!("There is already a file {}.", path.display()),
                };
                if ask(ui, &words, &["Replace it", "Cancel"])? == 0 {
                    self.write(path, then.take());
                }
            }
            Dialog::Browse(browser) => {
                if let Some(path) = browser.show(ui)? {
                    self.use_file(browser.purpose.clone(), path);
                }
            }
        }
        Some(())
    }
}

fn ask(ui: &mut Ui, words: &str, answers: &[&str]) -> Option<usize> {
    ui.label(RichText::new(words).size(16.0));
    buttons(ui, answers)
}
