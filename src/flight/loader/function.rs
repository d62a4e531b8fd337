//! `<function>` and its operators.

use std::f64::consts::PI;

use super::Loaded;
use super::scope::{Scope, is_never_loaded, names};
use super::table::table;
use crate::flight::physics::Signal;
use crate::flight::program::{Binary, Product, Unary, Value};
use crate::flight::source::Element;

const MAX_TEMPLATE_DEPTH: usize = 4;

/// When a section's own functions are evaluated.
#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    Before,
    After,
}

pub fn run_functions<'a>(section: &'a Element, timing: Timing, scope: &mut Scope<'a>) {
    for element in section.all("function") {
        if is_never_loaded(element) || element.attribute("type") == Some("template") {
            element.dismiss();
            continue;
        }
        let outcome = match (element.attribute("type").unwrap_or("pre"), timing) {
            ("pre", Timing::Before) | ("post", Timing::After) => function(element, scope).map(drop),
            ("post", Timing::Before) | (_, Timing::After) => continue,
            (other, Timing::Before) => {
                Err(element.problem(format!("a `{other}` function is not supported")))
            }
        };
        scope.note(element, outcome);
        if scope.is_overwhelmed() {
            return section.dismiss();
        }
    }
}

/// Evaluates a function, and sets the property that it names.
pub fn function<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    let terms = function_terms(element, scope)?;
    Ok(scope.graph.sum_of_products(&terms))
}

/// As `function`, but leaves the result as a sum of products for the caller to factor.
pub fn function_terms<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Vec<Product>> {
    let terms = terms(body(element)?, scope)?;
    if let Some(name) = element.attribute("name") {
        let value = scope.graph.sum_of_products(&terms);
        scope.compute(&names::of_function(name), value, element)?;
    }
    if let Some(name) = scope.copy_target(element) {
        let value = scope.graph.sum_of_products(&terms);
        scope.write(name, value, element)?;
    }
    Ok(terms)
}

/// The one operation within a function.
pub fn body(element: &Element) -> Loaded<&Element> {
    match element.children().collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        _ => Err(element.problem(format!("<{}> needs exactly one operation", element.name))),
    }
}

fn terms<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Vec<Product>> {
    if element.name != "sum" || element.attribute("name").is_some() {
        return Ok(vec![factors(element, scope)?]);
    }
    terms_within(element, scope)
}

fn terms_within<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Vec<Product>> {
    let parts: Loaded<Vec<_>> = element.children().map(|child| terms(child, scope)).collect();
    Ok(parts?.concat())
}

fn factors<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Product> {
    if element.name != "product" || element.attribute("name").is_some() {
        return Ok(vec![expression(element, scope)?]);
    }
    factors_within(element, scope)
}

fn factors_within<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Product> {
    let parts: Loaded<Vec<_>> = element.children().map(|child| factors(child, scope)).collect();
    Ok(parts?.concat())
}

/// An operation or a table with a name also sets that property.
pub fn expression<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    let value = evaluate(element, scope)?;
    let is_operation =
        !matches!(element.name.as_str(), "property" | "p" | "value" | "v" | "table" | "t");
    if let Some(name) = element.attribute("name").filter(|_| is_operation) {
        scope.compute(&names::of_function(name), value, element)?;
    }
    Ok(value)
}

fn property<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    let value = match scope.argument.filter(|_| element.text() == "#") {
        Some(argument) => return Ok(argument),
        None => scope.read(element.text(), element)?,
    };
    let Some(name) = element.attribute("apply") else { return Ok(value) };
    let Some(&template) = scope.templates.get(name) else {
        let problem = element.problem(format!("there is no template function `{name}`"));
        return Err(problem.suggest_among(name, scope.templates.keys().map(String::as_str)));
    };
    if scope.applying.contains(&name) || scope.applying.len() == MAX_TEMPLATE_DEPTH {
        let limit = format!("at most {MAX_TEMPLATE_DEPTH} deep, and never themselves");
        return Err(element.problem(format!("template functions may apply others {limit}")));
    }
    scope.spend_on_template(template, element)?;
    let outer = scope.argument.replace(value);
    scope.applying.push(name);
    let outcome = body(template).and_then(|operation| expression(operation, scope));
    scope.applying.pop();
    scope.argument = outer;
    outcome
}

fn evaluate<'a>(element: &'a Element, scope: &mut Scope<'a>) -> Loaded<Value> {
    match element.name.as_str() {
        "property" | "p" => property(element, scope),
        "value" | "v" => Ok(scope.graph.constant(element.number()?)),
        "table" | "t" => table(element, scope),
        "sum" => {
            let terms = terms_within(element, scope)?;
            Ok(scope.graph.sum_of_products(&terms))
        }
        "product" => {
            let factors = factors_within(element, scope)?;
            Ok(scope.graph.sum_of_products(&[factors]))
        }
        "random" | "urandom" => random(element, scope),
        name => {
            let operands: Loaded<Vec<_>> =
                element.children().map(|it| expression(it, scope)).collect();
            let operands = operands?;
            operation(name, &operands, scope).ok_or_else(|| {
                let count = operands.len();
                element
                    .problem(format!("<{name}> is not a supported operation on {count} operands"))
            })
        }
    }
}

fn random(element: &Element, scope: &mut Scope<'_>) -> Loaded<Value> {
    let number = |name, default| Ok(element.number_attribute(name)?.unwrap_or(default));
    let (operator, middle, spread) = if element.name == "random" {
        (Binary::NormalDraw, number("mean", 0.0)?, number("stddev", 1.0)?)
    } else {
        let (lower, upper) = (number("lower", -1.0)?, number("upper", 1.0)?);
        (Binary::UniformDraw, (lower + upper) / 2.0, (upper - lower) / 2.0)
    };
    let noise = draw(operator, spread, scope);
    Ok(scope.graph.offset(noise, middle))
}

/// Fresh noise in every step of flight, and none in a trim.
pub fn draw(operator: Binary, spread: f64, scope: &mut Scope<'_>) -> Value {
    scope.random_draws += 1;
    let luck = scope.signal(Signal::Luck);
    let noise = scope.graph.with_constant(operator, luck, scope.random_draws.into());
    let (none, noise) = (scope.graph.constant(0.0), scope.graph.scale(noise, spread));
    scope.unless_trimming(none, noise)
}

/// A comparison as a function or a switch's test writes it.
pub fn compare(name: &str, left: Value, right: Value, scope: &mut Scope<'_>) -> Option<Value> {
    let graph = &mut scope.graph;
    Some(match name {
        "lt" | "LT" | "<" => graph.binary(Binary::Less, left, right),
        "le" | "LE" | "<=" => graph.binary(Binary::LessOrEqual, left, right),
        "gt" | "GT" | ">" => graph.binary(Binary::Less, right, left),
        "ge" | "GE" | ">=" => graph.binary(Binary::LessOrEqual, right, left),
        "eq" | "EQ" | "==" => graph.binary(Binary::Equal, left, right),
        "nq" | "ne" | "NE" | "!=" => {
            let equal = graph.binary(Binary::Equal, left, right);
            graph.not(equal)
        }
        _ => return None,
    })
}

fn operation(name: &str, operands: &[Value], scope: &mut Scope<'_>) -> Option<Value> {
    if let &[left, right] = operands
        && let Some(comparison) = compare(name, left, right, scope)
    {
        return Some(comparison);
    }
    let graph = &mut scope.graph;
    let mut fold = |operator, operands: &[Value]| {
        operands.iter().copied().reduce(|left, right| graph.binary(operator, left, right))
    };
    Some(match (name, operands) {
        ("min" | "and", [_, ..]) => fold(Binary::Min, operands)?,
        ("max" | "or", [_, ..]) => fold(Binary::Max, operands)?,
        ("quotient", [_, _]) => fold(Binary::Divide, operands)?,
        ("pow", [_, _]) => fold(Binary::Power, operands)?,
        ("atan2", [_, _]) => fold(Binary::Atan2, operands)?,
        ("fmod", [_, _]) => fold(Binary::Remainder, operands)?,
        ("avg", [_, ..]) => {
            let sum = fold(Binary::Add, operands)?;
            graph.scale(sum, 1.0 / operands.len() as f64)
        }
        ("difference", &[first, ref rest @ ..]) => {
            rest.iter().fold(first, |left, &right| graph.subtract(left, right))
        }
        ("mod", &[left, right]) => {
            let [left, right] = [left, right].map(|it| graph.unary(Unary::Truncate, it));
            graph.binary(Binary::Remainder, left, right)
        }
        ("roundmultiple", &[value, multiple]) => {
            let count = graph.divide(value, multiple);
            let count = graph.unary(Unary::Round, count);
            graph.multiply(count, multiple)
        }
        ("ifthen", &[condition, then, otherwise]) => graph.select(condition, then, otherwise),
        ("switch", &[index, first, ref rest @ ..]) => {
            rest.iter().zip(1..).fold(first, |chosen, (&case, number)| {
                let below = graph.with_constant(Binary::Less, index, f64::from(number) - 0.5);
                graph.select(below, chosen, case)
            })
        }
        ("interpolate1d", &[argument, ref points @ ..]) => interpolate(argument, points, scope)?,
        ("pi", []) => graph.constant(PI),
        (_, &[operand]) => single(name, operand, scope)?,
        _ => return None,
    })
}

fn single(name: &str, operand: Value, scope: &mut Scope<'_>) -> Option<Value> {
    let graph = &mut scope.graph;
    let operator = match name {
        "abs" => Unary::Abs,
        "sqrt" => Unary::Sqrt,
        "sin" => Unary::Sin,
        "cos" => Unary::Cos,
        "tan" => Unary::Tan,
        "asin" => Unary::Asin,
        "acos" => Unary::Acos,
        "atan" => Unary::Atan,
        "exp" => Unary::Exp,
        "ln" => Unary::Ln,
        "log2" => Unary::Log2,
        "log10" => Unary::Log10,
        "floor" => Unary::Floor,
        "ceil" => Unary::Ceil,
        "integer" => Unary::Truncate,
        "roundmultiple" => Unary::Round,
        "not" => return Some(graph.not(operand)),
        "toradians" => return Some(graph.scale(operand, PI / 180.0)),
        "todegrees" => return Some(graph.scale(operand, 180.0 / PI)),
        "fraction" => return Some(graph.with_constant(Binary::Remainder, operand, 1.0)),
        "sign" => {
            let negative = graph.with_constant(Binary::Less, operand, 0.0);
            let (minus, plus) = (graph.constant(-1.0), graph.constant(1.0));
            return Some(graph.select(negative, minus, plus));
        }
        _ => return None,
    };
    Some(graph.unary(operator, operand))
}

/// `points` alternates breakpoints and values, any of which may vary.
fn interpolate(argument: Value, points: &[Value], scope: &mut Scope<'_>) -> Option<Value> {
    let graph = &mut scope.graph;
    let (points @ [[_, first], _, ..], []) = points.as_chunks::<2>() else { return None };
    Some(points.windows(2).fold(*first, |sum, pair| {
        let ([from_x, from_y], [to_x, to_y]) = (pair[0], pair[1]);
        let (along, width) = (graph.subtract(argument, from_x), graph.subtract(to_x, from_x));
        let fraction = graph.divide(along, width);
        let (fraction, rise) =
            (graph.limit_between(fraction, 0.0, 1.0), graph.subtract(to_y, from_y));
        let part = graph.multiply(fraction, rise);
        graph.add(sum, part)
    }))
}
