//! What a study is for: its measures, the primary ones, and how sure of them it must be.

use toml::{Spanned, Value};

use super::query::Query;
use super::statistics::ALPHA;
use super::{Design, Kind, MEASURES, Measure, Method, SUCCESS};
use crate::mission::find_name;
use crate::problem::{Problem, Typed};

const FIRST_LOOK: usize = 20;
/// Fewer leave too little for the pilot runs to learn from.
const FEWEST_RARE_REPLICATIONS: usize = 100;
const TAKEN: &str = "a column of that name is there already";
/// The other columns of the table of runs.
const TAKEN_NAMES: [&str; 10] = [
    "cell",
    "replication",
    "seed",
    "outcome",
    "reason",
    "digest",
    "ending",
    "obstacle",
    "weight",
    "oversampled",
];

#[derive(Clone)]
pub struct Question {
    /// The usual ones, and then the study's own.
    pub measures: Vec<Measure>,
    pub queries: Vec<Query>,
    /// Never empty.
    pub primary: Vec<Measure>,
    /// The half-width to stop at, for each of the first of `primary`.
    pub precision: Vec<f64>,
    /// After how many replications it may stop. The last is the most.
    pub looks: Vec<usize>,
    pub rare: Option<Measure>,
}

/// As the file has them.
pub struct Keys<'a> {
    pub measures: Vec<(String, usize, Value)>,
    pub primary: Option<&'a Spanned<Value>>,
    pub precision: Option<&'a Spanned<Value>>,
    pub rare: Option<&'a Spanned<Value>>,
}

fn is_taken(name: &str) -> bool {
    let taken = MEASURES.iter().map(|it| it.name.as_str()).chain(TAKEN_NAMES);
    find_name(name, taken.map(|it| (it, ()))).is_some()
}

fn items(written: &Spanned<Value>) -> &[Value] {
    written.get_ref().as_array().map_or(std::slice::from_ref(written.get_ref()), Vec::as_slice)
}

impl Question {
    pub fn read(typed: &Typed, keys: Keys, design: &Design) -> Self {
        for factor in design.factors.iter().filter(|it| is_taken(&it.key)) {
            let problem =
                Problem::new(typed.file, format!("{}: {TAKEN}", factor.key)).suggest("rename it");
            typed.report::<()>(Problem { line: factor.line, ..problem });
        }
        let queries = keys.measures.iter().filter_map(|it| query(typed, it, design));
        let queries = Vec::from_iter(queries);
        let measures =
            Vec::from_iter(MEASURES.iter().cloned().chain(queries.iter().map(Query::measure)));
        let find = |key: &str, offset: usize, written: &Value| {
            let name = written.as_str().map_or_else(|| written.to_string(), String::from);
            let named = measures.iter().map(|it| (it.name.as_str(), it));
            let was_refused = keys.measures.iter().any(|it| it.0 == name);
            find_name(&name, named.clone()).cloned().or_else(|| {
                let problem = typed.problem(offset, format!("{key}: there is no measure `{name}`"));
                typed.report(
                    Some(problem.suggest_among(&name, named.map(|it| it.0)))
                        .filter(|_| !was_refused)?,
                )
            })
        };
        let mut primary: Vec<Measure> = Vec::new();
        for written in keys.primary.iter() {
            for found in
                items(written).iter().filter_map(|it| find("primary", written.span().start, it))
            {
                primary.extend(primary.iter().all(|it| it.name != found.name).then_some(found));
            }
        }
        primary.extend(primary.is_empty().then(|| SUCCESS.clone()));
        let rare = keys.rare.and_then(|written| {
            let offset = written.span().start;
            check_rare(
                typed,
                offset,
                find("rare", offset, written.get_ref())?,
                design,
                keys.precision.is_some(),
            )
        });
        let precision = keys
            .precision
            .and_then(|it| precision(typed, it, &primary, design))
            .unwrap_or_default();
        let growing = std::iter::successors(Some(FIRST_LOOK), |look| Some(look * 3 / 2));
        let early = growing.take_while(|look| *look < design.replications && !precision.is_empty());
        let looks = early.chain([design.replications]).collect();
        Self { measures, queries, primary, precision, looks, rare }
    }

    /// Each look has an equal share of the chance to miss, so an interval holds wherever it stops.
    pub fn alpha(&self) -> f64 {
        ALPHA / self.looks.len() as f64
    }

    pub fn is_primary(&self, measure: &Measure) -> bool {
        self.primary.iter().any(|it| it.name == measure.name)
    }
}

fn query(
    typed: &Typed,
    (name, offset, written): &(String, usize, Value),
    design: &Design,
) -> Option<Query> {
    let place = typed.problem(*offset, "");
    let parsed = match is_taken(name) || design.factors.iter().any(|it| it.key == *name) {
        true => Err(Problem::new("", TAKEN).suggest("rename it")),
        false => Query::parse(name, place.line, written),
    };
    parsed.map_or_else(
        |Problem { message, suggestion, .. }| {
            typed.report(Problem {
                message: format!("measures.{name}: {message}"),
                suggestion,
                ..place
            })
        },
        Some,
    )
}

fn precision(
    typed: &Typed,
    written: &Spanned<Value>,
    primary: &[Measure],
    design: &Design,
) -> Option<Vec<f64>> {
    let refuse = |message: &str, help: &str| {
        typed.refuse(written.span().start, format!("precision: {message}"), help)
    };
    let number =
        |it: &Value| it.as_float().or(it.as_integer().map(|it| it as f64)).filter(|it| *it > 0.0);
    let Some(halves) = items(written).iter().map(number).collect::<Option<Vec<_>>>() else {
        return refuse(
            "it is not a number above zero",
            "give half an interval's width, as in 0.03 for ±3 points",
        );
    };
    if design.method != Method::Factorial {
        refuse(
            "a sampled design is made more precise by its `cells`",
            "remove it, or use a factorial",
        )
    } else if halves.len() > primary.len() {
        refuse("it has more figures than `primary` has measures", "give one for each, in order")
    } else if halves.iter().zip(primary).any(|(half, it)| it.kind == Kind::Rate && *half >= 1.0) {
        refuse("a rate runs from 0 to 1", "write 0.03 for ±3 points")
    } else {
        Some(halves)
    }
}

fn check_rare(
    typed: &Typed,
    offset: usize,
    measure: Measure,
    design: &Design,
    has_precision: bool,
) -> Option<Measure> {
    let refuse = |message: &str, help: &str| typed.refuse(offset, format!("rare: {message}"), help);
    if !matches!(measure.kind, Kind::Rate | Kind::Count) {
        refuse(
            "it is for the chance that something happens at all",
            "name a count or a rate, such as \"fratricides\"",
        )
    } else if design.method != Method::Factorial || has_precision {
        refuse("it needs a factorial design of a fixed size", "remove `design` and `precision`")
    } else if design.replications < FEWEST_RARE_REPLICATIONS {
        refuse(&format!("it needs {FEWEST_RARE_REPLICATIONS} replications or more"), "try 2000")
    } else {
        Some(measure)
    }
}
