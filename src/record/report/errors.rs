//! The report's account of errors, and of the harm that they led to.

use super::tables::{MOST_ROWS, table, timed_row};
use crate::record::story::{self, Chain};
use crate::record::text::{NOTIONAL, escape};
use crate::record::{Deed, Happening, Trace};

const HEADINGS: [&str; 4] = ["Time", "What happened", "Belief", "Truth"];

pub fn chains(trace: &Trace) -> String {
    let chain = |chain: &Chain| {
        let rows = chain.links.iter().chain(&chain.losses).map(|link| row(link));
        let [heading, unguarded] = [chain.heading(), chain.unguarded()].map(|it| escape(&it));
        format!("<h3>{heading}</h3>{}<p>{unguarded}</p>", table(&HEADINGS, rows))
    };
    match String::from_iter(story::chains(trace).iter().map(chain)) {
        none if none.is_empty() => none,
        all => format!(
            "{all}<p class=\"faint\">In the run's folder, <code>talkon why . --harm</code> flies it \
             again without each error, and says which were decisive. {NOTIONAL}</p>"
        ),
    }
}

pub fn all(trace: &Trace) -> String {
    let events = trace.events.iter().filter(|it| it.is_of_error());
    let mut rows = events.take(MOST_ROWS).map(row).peekable();
    match rows.peek() {
        None => String::new(),
        Some(_) => format!("<div class=\"scrolls\">{}</div>", table(&HEADINGS, rows)),
    }
}

fn row(event: &Happening) -> String {
    let (class, belief, truth) = if let Deed::Error { belief, truth, .. } = &event.deed {
        ("bad", escape(belief), escape(truth))
    } else {
        let is_catch = matches!(event.deed, Deed::Caught { .. });
        (if is_catch { "good" } else { "" }, String::new(), String::new())
    };
    timed_row(event.t, class, &[&escape(&event.words()), &belief, &truth])
}
