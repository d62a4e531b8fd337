//! The keys that the panel of properties offers, and what is being typed into it.

use egui::Id;

use super::parts::Part;
use crate::mission::Kind;

pub struct Form {
    pub schema: std::rc::Rc<Kind>,
    /// The field that is being typed in, and its text exactly as typed.
    pub typing: Option<(Id, String)>,
    /// A new name, which takes effect when its field is left.
    pub renaming: Option<(Part, String)>,
}

impl Default for Form {
    fn default() -> Self {
        Self { schema: Kind::of_a_mission().into(), typing: None, renaming: None }
    }
}

impl Form {
    pub fn is_typing_in(&self, path: &[&str]) -> bool {
        self.typing.as_ref().is_some_and(|(id, _)| *id == Id::unique(path))
    }
}
