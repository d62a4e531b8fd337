//! The columns of the table of runs. The CSV, the Parquet file and the dictionary all come from it.

use crate::run::{MEASURES, Measure, Quantity};
use crate::study::{Design, Kind, Level, Results, Row};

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
    pub meaning: &'s str,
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

pub fn of(results: &Results) -> Vec<Column<'_>> {
    let design = &results.protocol.design;
    let mut columns = vec![
        whole("cell", "The combination of levels, from 1", |row| Some(row.id.cell as i64 + 1)),
        whole("replication", "From 1. In a factorial, rows that share one are paired", |row| {
            Some(row.id.replication as i64 + 1)
        }),
        whole("seed", "For talkon run --seed", |row| Some(row.seed.0 as i64)),
    ];
    columns.extend((0..design.factors.len()).map(|index| factor(design, index)));
    columns.extend([
        text("outcome", "success, failure, or fault if the simulation broke down", |row| {
            Some(row.outcome.to_string())
        }),
        text("reason", "Why, in a few sentences", |row| Some(row.reason.clone())),
        number("sim_time_s", "Simulated seconds until the outcome was settled", |row| {
            Some(row.flown.as_ref()?.sim_time_s)
        }),
        text(
            "digest",
            "A hash of the final state; empty after a panic, as the measures are",
            |row| Some(row.flown.as_ref()?.digest.to_string()),
        ),
    ]);
    columns.extend(MEASURES.iter().filter(|it| results.holds(it)).map(measure));
    columns.extend(results.protocol.asks.queries.iter().map(|query| {
        let value = |row: &Row| row.flown.as_ref()?.own.get(&query.name).copied();
        match query.measure().kind {
            Kind::Rate | Kind::Count => {
                whole(&query.name, &query.definition, move |row| Some(value(row)? as i64))
            }
            Kind::Seconds | Kind::Wait | Kind::Value => {
                number(&query.name, &query.definition, value)
            }
        }
    }));
    if results.protocol.asks.rare.is_some() {
        columns.extend([
            whole(
                "oversampled",
                "1 if its errors were made likelier, so it is no fair sample",
                |row| Some((!row.oversampled.as_ref()?.is_plain).into()),
            ),
            number(
                "weight",
                "Its true likelihood over the study's; empty for a pilot run",
                Row::weight,
            ),
        ]);
    }
    columns.extend([
        text("ending", "What ended the run", |row| Some(row.ending.to_string())),
        text("obstacle", "What a failure is put down to; otherwise empty", |row| {
            row.obstacle.clone()
        }),
    ]);
    columns
}

fn measure<'s>(measure: &'static Measure) -> Column<'s> {
    let value = |row: &Row| row.flown.as_ref()?.value(measure).filter(|it| it.is_finite());
    match measure.quantity {
        Quantity::Count | Quantity::Mishaps | Quantity::Flag => {
            whole(measure.name, measure.meaning, move |row| Some(value(row)? as i64))
        }
        Quantity::Wait => number(measure.name, measure.meaning, value),
    }
}

fn factor(design: &Design, index: usize) -> Column<'_> {
    let factor = &design.factors[index];
    let level = move |row: &Row| &factor.levels[design.cells[row.id.cell][index]];
    let all = |test: fn(&Level) -> bool| factor.levels.iter().all(test);
    let (name, meaning) = (&factor.key, "A factor: this key's value, or its level's name");
    if all(|level| level.value.is_integer()) {
        whole(name, meaning, move |row| level(row).value.as_integer())
    } else if all(|level| level.number().is_some()) {
        number(name, meaning, move |row| level(row).number())
    } else {
        text(name, meaning, move |row| Some(level(row).text()))
    }
}

fn whole<'s>(
    name: &'s str,
    meaning: &'s str,
    read: impl Fn(&Row) -> Option<i64> + 's,
) -> Column<'s> {
    let field = Box::new(move |row: &Row| read(row).map(Field::Whole));
    Column { name, holds: Holds::Integer, meaning, field }
}

fn number<'s>(
    name: &'s str,
    meaning: &'s str,
    read: impl Fn(&Row) -> Option<f64> + 's,
) -> Column<'s> {
    let field = Box::new(move |row: &Row| read(row).map(Field::Number));
    Column { name, holds: Holds::Float, meaning, field }
}

fn text<'s>(
    name: &'s str,
    meaning: &'s str,
    read: impl Fn(&Row) -> Option<String> + 's,
) -> Column<'s> {
    let field = Box::new(move |row: &Row| read(row).map(Field::Text));
    Column { name, holds: Holds::Text, meaning, field }
}
