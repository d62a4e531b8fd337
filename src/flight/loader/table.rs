//! `<table>`: one, two or three dimensions, interpolated linearly and held at the ends.

use super::Loaded;
use super::scope::Scope;
use crate::flight::program::Value;
use crate::flight::source::Element;

const MAX_NUMBERS: usize = 100_000;
const MAX_LAYERS: usize = 100;

pub fn table<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    let mut arguments = [None; 3];
    for variable in element.all("independentVar") {
        let lookup = variable.attribute("lookup").unwrap_or("row");
        let axes = ["row", "column", "table"];
        let Some(axis) = axes.iter().position(|&axis| axis == lookup) else {
            let problem = variable.problem(format!("a table cannot be looked up by `{lookup}`"));
            return Err(problem.suggest_among(lookup, axes));
        };
        arguments[axis] = Some(scope.read(variable.text(), variable)?);
    }
    let layers: Vec<&Element> = element.all("tableData").collect();
    let numbers = layers.iter().flat_map(|layer| layer.text().split_whitespace());
    if numbers.take(MAX_NUMBERS + 1).count() > MAX_NUMBERS || layers.len() > MAX_LAYERS {
        let limit = format!("{MAX_NUMBERS} numbers in at most {MAX_LAYERS} layers");
        return Err(element.problem(format!("a table may hold at most {limit}")));
    }
    let value = match (arguments, layers.as_slice()) {
        ([Some(row), None, None], [data]) => line(data, row, scope)?,
        ([Some(row), Some(column), None], [data]) => grid(data, row, column, scope)?,
        ([Some(row), Some(column), Some(depth)], [_, ..]) => {
            stack(element, &layers, [row, column, depth], scope)?
        }
        _ => {
            return Err(element.problem(
                "a table needs an <independentVar> for its rows, perhaps one for its columns, \
                 and one <tableData>; or three variables and a <tableData> for each layer",
            ));
        }
    };
    if let Some(name) =
        element.attribute("name").filter(|name| name.starts_with(char::is_alphabetic))
    {
        scope.write(&name.replace(char::is_whitespace, "-"), value, element)?;
    }
    Ok(value)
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
fn stack(
    element: &Element,
    layers: &[&Element],
    [row, column, depth]: [Value; 3],
    scope: &mut Scope<'_>,
) -> Loaded<Value> {
    let depth_of = |layer: &&Element| layer.parse(layer.required_attribute("breakPoint")?);
    let mut depths = layers.iter().map(depth_of).collect::<Loaded<Vec<f64>>>()?;
    if widen(element, &mut depths)? {
        return grid(layers[0], row, column, scope);
    }
    let mut terms = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        let shares: Vec<f64> = (0..layers.len()).map(|other| f64::from(other == index)).collect();
        terms.push((grid(layer, row, column, scope)?, scope.graph.line(&depths, depth, &shares)));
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
