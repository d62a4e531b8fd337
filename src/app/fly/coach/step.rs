//! One prompt.

use crate::input::Action;
use crate::seat::radio::Reply;

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub words: String,
    /// The control that does it; `None` while there is only waiting to do.
    pub action: Option<Action>,
    /// For a lesson.
    pub why: &'static str,
}

pub fn press(action: Action, words: impl Into<String>, why: &'static str) -> Option<Step> {
    Some(Step { words: words.into(), action: Some(action), why })
}

pub fn wait(words: impl Into<String>, why: &'static str) -> Option<Step> {
    Some(Step { words: words.into(), action: None, why })
}

/// Names the control only while it has yet to be used.
pub fn offer(
    action: Action,
    unused: bool,
    words: impl Into<String>,
    why: &'static str,
) -> Option<Step> {
    Some(Step { words: words.into(), action: unused.then_some(action), why })
}

pub fn say(reply: Option<&Reply>, why: &'static str) -> Option<Step> {
    press(Action::Reply, format!("Radio: \u{201c}{}\u{201d}", reply?.label), why)
}
