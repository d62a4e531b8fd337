//! `<table>`: one to six dimensions, interpolated linearly and held at the ends.

use super::Loaded;
use super::scope::{Scope, names};
use crate::flight::program::Value;
use crate::flight::source::Element;

const MAX_NUMBERS: usize = 100_000;
const MAX_LAYERS: usize = 100;
const MAX_DIMENSIONS: usize = 6;
const NAMED_AXES: [&str; 3] = ["row", "column", "table"];

pub fn table<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    let mut arguments = [None; MAX_DIMENSIONS];
    for variable in element.all("independentVar") {
        let lookup = variable.attribute("lookup").unwrap_or("row");
        let named = NAMED_AXES.iter().position(|&axis| axis == lookup);
        let numbered = || (0..MAX_DIMENSIONS).find(|axis| lookup == format!("axis{}", axis + 1));
        let Some(axis) = named.or_else(numbered) else {
            let problem = variable.problem(format!("a table cannot be looked up by `{lookup}`"));
            return Err(problem.suggest_among(lookup, NAMED_AXES));
        };
        if arguments[axis].replace(scope.read(variable.text(), variable)?).is_some() {
            return Err(variable.problem(format!("this table is looked up by `{lookup}` twice")));
        }
    }
    let (numbers, layers) = count(element);
    if numbers > MAX_NUMBERS || layers > MAX_LAYERS {
        let limit = format!("{MAX_NUMBERS} numbers in at most {MAX_LAYERS} layers");
        return Err(element.problem(format!("a table may hold at most {limit}")));
    }
    let given: Vec<Value> = arguments.iter().map_while(|&argument| argument).collect();
    let is_whole = given.len() == arguments.iter().flatten().count();
    let value = match (&given[..], &element.all("tableData").collect::<Vec<_>>()[..]) {
        (&[row], [data]) if is_whole => line(data, row, scope)?,
        (&[row, column], [data]) if is_whole => grid(data, row, column, scope)?,
        ([_, _, _, ..], [_, ..]) if is_whole => stack(element, &given, scope)?,
        _ => {
            return Err(element.problem(
                "a table needs an <independentVar> for its rows, perhaps one for its columns, \
                 and one <tableData>; or more variables and a <tableData> for each layer",
            ));
        }
    };
    let is_property = |name: &&str| name.starts_with(|it: char| it.is_alphabetic() || it == '/');
    if let Some(name) = element.attribute("name").filter(is_property) {
        scope.compute(&names::of_function(name), value, element)?;
    }
    Ok(value)
}

/// The numbers within an element, and the layers that hold them.
fn count(element: &Element) -> (usize, usize) {
    element.peek().filter(|it| it.name == "tableData").fold((0, 0), |(numbers, layers), data| {
        let (within, inner_layers) = count(data);
        let own = data.text().split_whitespace().take(MAX_NUMBERS + 1).count();
        (numbers + within + own, layers + inner_layers.max(1))
    })
}

fn numbers(data: &Element, text: &str) -> Loaded<Vec<f64>> {
    text.split_whitespace().map(|word| data.parse(word)).collect()
}

fn line(data: &Element, argument: Value, scope: &mut Scope<'_>) -> Loaded<Value> {
    let numbers = numbers(data, data.text())?;
    let (rows @ [_, ..], []) = numbers.as_chunks::<2>() else {
        return Err(data.problem("each row of this table needs a breakpoint and one value"));
    };
    let (mut breakpoints, mut values): (Vec<f64>, Vec<f64>) =
        rows.iter().map(|&[breakpoint, value]| (breakpoint, value)).unzip();
    if widen(data, &mut breakpoints)? {
        values.push(values[0]);
    }
    Ok(scope.graph.line(&breakpoints, argument, &values))
}

fn grid(data: &Element, row: Value, column: Value, scope: &mut Scope<'_>) -> Loaded<Value> {
    let (heading, body) = data.text().split_once('\n').unwrap_or((data.text(), ""));
    let (mut columns, body) = (numbers(data, heading)?, numbers(data, body)?);
    if body.is_empty() || !body.len().is_multiple_of(columns.len() + 1) {
        let count = columns.len();
        return Err(data.problem(format!("each row needs a breakpoint and {count} values")));
    }
    let lines = body.chunks(columns.len() + 1);
    let mut rows: Vec<f64> = lines.clone().map(|line| line[0]).collect();
    let mut values: Vec<f64> = lines.flat_map(|line| &line[1..]).copied().collect();
    if widen(data, &mut columns)? {
        values = values.iter().flat_map(|&value| [value; 2]).collect();
    }
    if widen(data, &mut rows)? {
        values = values.repeat(2);
    }
    Ok(scope.graph.grid((&rows, row), (&columns, column), &values))
}

/// Each layer has its own breakpoints, so the layers are looked up apart and then blended.
fn stack(element: &Element, arguments: &[Value], scope: &mut Scope<'_>) -> Loaded<Value> {
    let layers: Vec<&Element> = element.all("tableData").collect();
    let (depth, inner) = match (arguments, &layers[..]) {
        (&[row, column], []) => return grid(element, row, column, scope),
        ([inner @ .., depth], [_, ..]) if inner.len() >= 2 => (*depth, inner),
        _ => return Err(element.problem("a table nests one level for each variable past two")),
    };
    let depth_of = |layer: &&Element| layer.parse(layer.required_attribute("breakPoint")?);
    let mut depths = layers.iter().map(depth_of).collect::<Loaded<Vec<f64>>>()?;
    if widen(element, &mut depths)? {
        return stack(layers[0], inner, scope);
    }
    let mut terms = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        let shares: Vec<f64> = (0..layers.len()).map(|other| f64::from(other == index)).collect();
        terms.push((stack(layer, inner, scope)?, scope.graph.line(&depths, depth, &shares)));
    }
    Ok(scope.graph.dot(&terms))
}

/// Checks that breakpoints rise. A lone one gains a second, which is reported as `true`.
fn widen(at: &Element, breakpoints: &mut Vec<f64>) -> Loaded<bool> {
    if let Some(pair) = breakpoints.windows(2).find(|pair| pair[1] <= pair[0]) {
        let (first, second) = (pair[0], pair[1]);
        return Err(at.problem(format!("breakpoints must rise, but {second} follows {first}")));
    }
    let lone = breakpoints.len() == 1;
    if lone {
        breakpoints.push(breakpoints[0] + breakpoints[0].abs() + 1.0);
    }
    Ok(lone)
}
