//! What a debrief tells, worked out from the trace. The report and the review screen share it.

mod attacks;
mod chains;
mod lanes;
mod parting;
mod stretches;
mod time_use;

pub use attacks::{Attack, Impact, attacks};
pub use chains::{Chain, chains};
pub use lanes::{Lane, Span, lanes, tick_step_s};
pub use parting::{Parting, parting};
pub use stretches::{Stretch, stretches};
pub use time_use::{Spent, TimeUse, time_use};

use super::{Happening, Trace};
use crate::seat::{Blocked, Reasoning};

/// `attack` and `reattack`, in the bundled rules.
pub fn is_attack(affordance: &str) -> bool {
    affordance.ends_with("attack")
}

/// What blocks an attack on the contact that comes nearest to affording one. `None` if one is
/// afforded, or if there is no contact.
fn nearest_attack(reasoning: &Reasoning) -> Option<&Blocked> {
    let all = || reasoning.contacts.iter().map(|contact| &contact.options);
    if all().flat_map(|options| &options.affords).any(|name| is_attack(name)) {
        return None;
    }
    let attacks =
        all().flat_map(|options| &options.blocked).filter(|one| is_attack(&one.affordance));
    // A wreck fails few conditions, but is no nearer to being attacked for that.
    let live = attacks.filter(|blocked| !blocked.by.iter().any(|name| name == "not destroyed"));
    live.min_by_key(|blocked| blocked.by.len())
}

/// One actor's events of one kind, each with the time of the next or else of the actor's end.
fn periods(trace: &Trace, actor: usize, wanted: fn(&Happening) -> bool) -> Vec<(&Happening, f64)> {
    let end = trace.events_of(actor).find(|event| event.is_loss());
    let end_s = end.map_or(trace.end.seconds(), |end| end.t);
    let events: Vec<_> = trace.events_of(actor).filter(|event| wanted(event)).collect();
    let ends_s = events.iter().skip(1).map(|next| next.t).chain([end_s]);
    events.iter().zip(ends_s).map(|(event, end_s)| (*event, end_s.max(event.t))).collect()
}
