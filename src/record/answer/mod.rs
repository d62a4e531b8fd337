//! Why an agent does what it does, in a few plain sentences. `talkon why`, the cockpit and the
//! debrief all show this. It works from names and words, so any recording's rules will do.

mod affordances;
mod conditions;
mod contacts;
mod hindrances;
mod misses;

use self::affordances::{Kind, doing, kind};
use self::conditions::{details, fails, has_figures};
pub use self::contacts::Mention;
use self::misses::Miss;
use super::Post;
use super::story::is_attack;
use crate::seat::{Awareness, Blocked, Note, Reasoning};

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// What it is doing, what stands between it and its task, and any remedy for that.
    pub sentences: Vec<String>,
    pub contacts: Vec<Mention>,
}

pub struct Question<'a> {
    pub name: &'a str,
    pub post: Option<Post>,
    /// Somebody else has the seat, so the intention is only what the agent would do.
    pub is_advice: bool,
    pub reasoning: &'a Reasoning,
    pub hindrance: Option<&'a str>,
}

struct Obstacle {
    /// Without its full stop.
    cause: String,
    remedy: Option<String>,
    /// It is a step of the task that is blocked, so the contacts of that step matter.
    is_a_miss: bool,
}

impl Obstacle {
    fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: Some(remedy.into()), is_a_miss: false }
    }
}

impl Question<'_> {
    pub fn answer(&self) -> Answer {
        let (name, reasoning) = (self.name, self.reasoning);
        let is_over = |text: &&str| [Note::HAS_LANDED, Note::HAS_LEFT].contains(text);
        if let Some(end) = self.notes().find(is_over) {
            let sentences = vec![end.replacen("it", name, 1) + ".", "Its sortie is over.".into()];
            return Answer { sentences, contacts: Vec::new() };
        }
        let misses = misses::misses(reasoning, self.hindrance.and_then(hindrances::condition));
        let doing = reasoning.intention.as_ref().map(|it| doing(it, reasoning.towards.as_deref()));
        let first = match (doing, self.is_advice) {
            (Some(doing), false) => format!("{name} is {doing}."),
            (Some(doing), true) => format!("{name}'s agent would be {doing}."),
            (None, _) => format!("{name} has no intention."),
        };
        let Obstacle { cause, remedy, is_a_miss } = self.obstacle(&misses);
        Answer {
            sentences: [first, cause + "."].into_iter().chain(remedy).collect(),
            contacts: contacts::mentions(reasoning, if is_a_miss { &misses } else { &[] }),
        }
    }

    fn obstacle(&self, misses: &[Miss]) -> Obstacle {
        if let Some(barred) = self.notes().find(|text| text.starts_with(Note::BARRED)) {
            let remedy = "It goes on if the way clears, or if it is given another route.";
            return Obstacle::new(barred.replacen("it", "It", 1), remedy);
        }
        let intention = self.reasoning.intention.as_deref();
        let kind = intention.map_or(Some(Kind::Idle), kind);
        let awaited = self.notes().find_map(|text| text.strip_prefix(Note::WAITING));
        let awaited = awaited.filter(|_| !misses.iter().any(Miss::is_waited_on));
        match (kind, self.hindrance) {
            (Some(Kind::Diversion(cause, remedy)), _) => Obstacle::new(cause, remedy),
            (Some(Kind::Idle | Kind::Chore | Kind::Leaving), None)
                if let Some(awaited) = awaited =>
            {
                let cause = format!("It is waiting for {awaited}");
                Obstacle { cause, remedy: None, is_a_miss: false }
            }
            (Some(Kind::Leaving), _) => self.leaving(),
            (_, Some(hindrance)) => hindered(hindrance, misses),
            (Some(Kind::Task | Kind::Chore), None) => self.unhindered(),
            (Some(Kind::Aside), None) => nearest(misses).unwrap_or_else(|| self.unhindered()),
            (Some(Kind::Idle), None) => {
                self.out_of_turn().or(nearest(misses)).unwrap_or_else(|| self.idle())
            }
            // A user's own, which is most likely a task if it is towards a contact.
            (None, None) if self.reasoning.towards.is_some() => self.unhindered(),
            (None, None) => (self.outranked().or(self.out_of_turn()).or(nearest(misses)))
                .unwrap_or_else(|| self.unhindered()),
        }
    }

    fn notes(&self) -> impl Iterator<Item = &str> {
        self.reasoning.beliefs.iter().map(|note| note.text.as_str())
    }

    fn all_blocked(&self) -> impl Iterator<Item = &Blocked> {
        let towards = self.reasoning.contacts.iter().flat_map(|one| &one.options.blocked);
        self.reasoning.own.blocked.iter().chain(towards)
    }

    fn unhindered(&self) -> Obstacle {
        let next = self.reasoning.beliefs.iter().find(|note| note.level == Awareness::Projection);
        let next = next.filter(|_| self.reasoning.intention.as_deref().is_some_and(is_attack));
        let remedy = next.map(|note| format!("It expects {}.", note.text));
        Obstacle { cause: "Nothing stands in its way".into(), remedy, is_a_miss: false }
    }

    /// A rule that is afforded does not say which of its alternatives it was, but other rules
    /// test the same things.
    fn leaving(&self) -> Obstacle {
        let causes = [
            ("has_bombs", "It has no bombs left"),
            ("not dismissed", "The JTAC has released it"),
            ("fuel_above_reserve", "It is short of fuel"),
        ];
        let cause = causes.iter().find(|(name, _)| self.all_blocked().any(|it| fails(it, name)));
        let cause = cause
            .map_or("Damage, a long wait or its flight's leaving has ended its task", |it| it.1);
        Obstacle::new(cause, "It will attack no more on this sortie.")
    }

    fn out_of_turn(&self) -> Option<Obstacle> {
        self.all_blocked().flat_map(|it| &it.details).find(|it| *it == "only as shooter")?;
        let remedy = "It takes over if the shooter hands over, or is lost.";
        Some(Obstacle::new("It is not its flight's shooter, so it does not attack", remedy))
    }

    /// A user's rule has won over a task that is open to the agent.
    fn outranked(&self) -> Option<Obstacle> {
        let Reasoning { intention, utilities, .. } = self.reasoning;
        let own =
            utilities.iter().find(|it| Some(it.affordance.as_str()) == intention.as_deref())?;
        let task = utilities.iter().find(|it| kind(&it.affordance) == Some(Kind::Task))?;
        let (rival, name) = (&task.affordance, &own.affordance);
        let cause = format!(
            "Its rules put that before `{rival}`, at utility {:.0} against {:.0}",
            own.utility, task.utility
        );
        Some(Obstacle::new(cause, format!("That lasts while `{name}` is afforded and worth more.")))
    }

    fn idle(&self) -> Obstacle {
        let (cause, remedy) = match self.post {
            Some(Post::Pilot) => {
                ("It knows of no target to attack", "It needs a target from a JTAC.")
            }
            Some(Post::Jtac) => {
                ("It knows of no live enemy", "An enemy would have to come into its sight.")
            }
            Some(Post::Agency) => {
                ("Nobody is waiting for it", "A flight's or a JTAC's request would give it work.")
            }
            Some(Post::Crew) | None => (
                "It has nowhere to go now, and knows of no enemy that it could engage",
                "A route to drive, or such an enemy, would give it a task.",
            ),
        };
        Obstacle::new(cause, remedy)
    }
}

fn nearest(misses: &[Miss]) -> Option<Obstacle> {
    let miss = misses.first()?;
    let step = doing(miss.affordance, miss.label());
    Some(Obstacle {
        cause: format!("It is held back from {step}: {}", details(&miss.failures)),
        remedy: miss.failures.first().map(|failure| conditions::remedy(failure.condition)),
        is_a_miss: true,
    })
}

fn hindered(hindrance: &str, misses: &[Miss]) -> Obstacle {
    let mut cause = hindrances::in_the_present(hindrance);
    let mut failures = misses.iter().flat_map(|miss| &miss.failures);
    let failure =
        hindrances::condition(hindrance).and_then(|name| failures.find(|it| it.is_of(name)));
    // Without figures it would only say the same again.
    if let Some(failure) = failure.filter(|it| hindrance.contains('`') || has_figures(it.detail)) {
        cause += &format!(": {}", failure.detail);
    }
    let remedy =
        failure.map(|it| conditions::remedy(it.condition)).or(hindrances::remedy(hindrance));
    Obstacle { cause, remedy, is_a_miss: true }
}
