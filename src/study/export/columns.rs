//! The columns of the table of runs. The CSV, the Parquet file and the dictionary all come from it.

use crate::run::Digest;
use crate::study::row::Flown;
use crate::study::{Level, Row, Study};

pub enum Field {
    Whole(i64),
    Number(f64),
    Text(String),
}

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Holds {
    Integer,
    Float,
    Text,
}

type Reading<'s> = Box<dyn Fn(&Row) -> Option<Field> + 's>;

pub struct Column<'s> {
    pub name: &'s str,
    pub holds: Holds,
    pub meaning: &'static str,
    pub field: Reading<'s>,
}

impl From<usize> for Field {
    fn from(count: usize) -> Self {
        Self::Whole(count as i64)
    }
}

impl From<f64> for Field {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Field {
    fn from(words: &str) -> Self {
        Self::Text(words.to_string())
    }
}

pub fn of(study: &Study) -> Vec<Column<'_>> {
    let mut columns = vec![
        whole("cell", "The combination of levels, from 1", |row| Some(row.id.cell as i64 + 1)),
        whole("replication", "From 1. Rows that share one are paired", |row| {
            Some(row.id.replication as i64 + 1)
        }),
        whole("seed", "For talkon run --seed. It depends only on the replication", |row| {
            Some(study.seed(row.id.replication).0 as i64)
        }),
    ];
    columns.extend((0..study.design.factors.len()).map(|index| factor(study, index)));
    columns.extend([
        text("outcome", "success, failure, or fault if the simulation broke down", |row| {
            Some(row.outcome.to_string())
        }),
        text("reason", "Why, in one sentence", |row| Some(row.reason.clone())),
        seconds("sim_time_s", "Simulated seconds until the outcome was settled", |run| {
            Some(run.sim_time_s)
        }),
        text(
            "digest",
            "A hash of the final state; empty after a panic, as the measures are",
            |row| Some(Digest(row.flown.as_ref()?.digest).to_string()),
        ),
    ]);
    columns.extend(measures());
    columns.extend([
        text("ending", "What ended the run", |row| Some(row.ending.to_string())),
        text("obstacle", "What a failure is put down to; otherwise empty", |row| {
            row.obstacle.clone()
        }),
    ]);
    columns
}

fn measures<'s>() -> [Column<'s>; 14] {
    macro_rules! count {
        ($field:ident, $meaning:literal) => {
            whole(stringify!($field), $meaning, |row| {
                Some(row.flown.as_ref()?.measures.$field.into())
            })
        };
    }
    [
        count!(hostile_losses, "Hostile units destroyed"),
        count!(friendly_losses, "Friendly units destroyed by any cause, aircraft included"),
        count!(fratricides, "Friendly units destroyed by our bombs"),
        count!(civilian_losses, "Neutral units and buildings destroyed"),
        count!(aircraft_losses, "Our aircraft lost"),
        count!(releases, "Bombs released"),
        count!(uncleared_releases, "Bombs released without a clearance that covered them"),
        count!(aborts, "Abort calls on the radio"),
        seconds(
            "time_to_first_kill_s",
            "Seconds until our bombs first destroyed a hostile; empty if never (censored, not zero)",
            |run| run.measures.time_to_first_kill_s,
        ),
        seconds(
            "time_to_first_release_s",
            "Seconds until the first release; empty if never (censored, not zero)",
            |run| run.time_to_first_release_s,
        ),
        count!(fear_reactions, "Times that fear made a pilot or a crew leave its task"),
        count!(lapses, "Times that a pilot forgot an enemy"),
        count!(traffic_near_impacts, "Civilian traffic within 1 km of an impact, over all impacts"),
        count!(scout_reports, "Hostiles reported by scouts"),
    ]
}

fn factor(Study { design, .. }: &Study, index: usize) -> Column<'_> {
    let factor = &design.factors[index];
    let level = move |row: &Row| &factor.levels[design.cells[row.id.cell][index]];
    let all = |test: fn(&Level) -> bool| factor.levels.iter().all(test);
    let (name, meaning) = (&factor.key, "A factor: this mission key's value, for talkon run --set");
    if all(|level| level.value.is_integer()) {
        whole(name, meaning, move |row| level(row).value.as_integer())
    } else if all(|level| level.number().is_some()) {
        let field = Box::new(move |row: &Row| level(row).number().map(Field::Number));
        Column { name, holds: Holds::Float, meaning, field }
    } else {
        text(name, meaning, move |row| Some(level(row).text()))
    }
}

fn whole<'s>(
    name: &'s str,
    meaning: &'static str,
    read: impl Fn(&Row) -> Option<i64> + 's,
) -> Column<'s> {
    let field = Box::new(move |row: &Row| read(row).map(Field::Whole));
    Column { name, holds: Holds::Integer, meaning, field }
}

fn seconds<'s>(
    name: &'s str,
    meaning: &'static str,
    read: fn(&Flown) -> Option<f64>,
) -> Column<'s> {
    let field = Box::new(move |row: &Row| read(row.flown.as_ref()?).map(Field::Number));
    Column { name, holds: Holds::Float, meaning, field }
}

fn text<'s>(
    name: &'s str,
    meaning: &'static str,
    read: impl Fn(&Row) -> Option<String> + 's,
) -> Column<'s> {
    let field = Box::new(move |row: &Row| read(row).map(Field::Text));
    Column { name, holds: Holds::Text, meaning, field }
}
