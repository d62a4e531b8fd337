//! The table of `--inputs`, as a spreadsheet saves it in any country.

use std::path::Path;

use crate::flight::testflight::Input;
use crate::mission::read_text;
use crate::problem::Problem;

const COLUMNS: [&str; 5] = ["time_s", "elevator", "aileron", "rudder", "throttle"];
const SEPARATORS: [u8; 4] = *b",;\t|";
/// Titles and notes may stand above the header.
const MOST_ROWS_ABOVE_HEADER: usize = 20;

struct Row {
    offset: usize,
    cells: csv::StringRecord,
}

pub fn read(path: &Path) -> Result<Vec<Input>, Problem> {
    let (file, text) = (path.display().to_string(), read_text(path)?.replace("\r\n", "\n"));
    let text = text.replace('\r', "\n");
    let locate = |row: &Row, problem: Problem| {
        Problem { file: file.clone(), ..problem }.at_offset(&text, row.offset)
    };
    let Some((separator, above)) = find_header(&text) else {
        return Err(Problem { file, ..no_header(&text) }.at_line(1));
    };
    let mut table = rows(&text, separator).skip(above);
    let Some(header) = table.next() else { return Ok(Vec::new()) };
    let columns = find_columns(&header).map_err(|problem| locate(&header, problem))?;
    let decimals = Decimals::of(rows(&text, separator).skip(above + 1), separator);

    let mut inputs: Vec<Input> = Vec::new();
    for row in table {
        let input = input(&row, &columns, decimals).map_err(|problem| locate(&row, problem))?;
        if input.time_s < inputs.last().map_or(0.0, |last| last.time_s) {
            return Err(locate(&row, fault("time_s must start at 0 or later, and never go back")));
        }
        inputs.push(input);
    }
    Ok(inputs)
}

/// A problem that has yet to be given its file and line.
fn fault(message: impl Into<String>) -> Problem {
    Problem::new("", message)
}

/// Those that hold anything.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).trim(csv::Trim::All).flexible(true);
    // Text in memory, with rows of any length, leaves the reader nothing to fail on.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    records.filter(|cells| cells.iter().any(|cell| !cell.is_empty())).map(|cells| {
        // A record's position can lie in the line ending before it.
        let start = cells.position().map_or(0, |position| position.byte() as usize);
        Row { offset: text.len() - text[start..].trim_start().len(), cells }
    })
}

/// Spaces, letter case and a unit in brackets are free: `Time (s)` is `time_s`.
fn column(name: &str) -> Option<usize> {
    let words = name.split(|mark: char| mark.is_whitespace() || "_()[]".contains(mark));
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    COLUMNS.iter().position(|known| known.eq_ignore_ascii_case(&name))
}

/// The separator that makes a cell of `time_s`, and how many rows are above that cell.
fn find_header(text: &str) -> Option<(u8, usize)> {
    SEPARATORS.into_iter().find_map(|separator| {
        let mut top = rows(text, separator).take(MOST_ROWS_ABOVE_HEADER + 1);
        Some((separator, top.position(|row| row.cells.iter().any(|it| column(it) == Some(0)))?))
    })
}

fn no_header(text: &str) -> Problem {
    let top = text.lines().take(MOST_ROWS_ABOVE_HEADER + 1);
    let mut headers =
        top.filter_map(|line| Some(line.to_lowercase().split_once("time_s")?.1.to_owned()));
    match headers.find_map(|rest| rest.trim_start_matches('"').chars().next()) {
        Some(mark) if !mark.is_alphanumeric() => {
            fault(format!("the columns seem to be separated by `{mark}`"))
                .suggest("separate the columns with commas, semicolons or tabs")
        }
        Some(_) | None => fault("the inputs need a `time_s` column")
            .suggest(format!("begin with a header such as {}", COLUMNS.join(","))),
    }
}

/// For each column of the file, its place in `COLUMNS`, or `None` if it has no heading.
fn find_columns(header: &Row) -> Result<Vec<Option<usize>>, Problem> {
    let mut columns = Vec::new();
    for name in &header.cells {
        let column = column(name);
        if column.is_none() && !name.is_empty() {
            let unknown = fault(format!("there is no input called `{name}`"));
            return Err(unknown.suggest_among(name, COLUMNS));
        }
        if column.is_some() && columns.contains(&column) {
            return Err(fault(format!("the column `{name}` appears twice")));
        }
        columns.push(column);
    }
    Ok(columns)
}

fn input(row: &Row, columns: &[Option<usize>], decimals: Decimals) -> Result<Input, Problem> {
    let count = columns.iter().flatten().count();
    let needs = || fault(format!("this row needs {count} values"));
    if row.cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
        return Err(needs().suggest("if commas separate the columns, write decimals with a point"));
    }
    let mut values = [0.0; 5];
    for (index, &column) in columns.iter().enumerate() {
        match (column, row.cells.get(index)) {
            (Some(_), None) => return Err(needs()),
            (Some(column), Some(cell)) => {
                values[column] = decimals.number(cell).map_err(|problem| Problem {
                    message: format!("{}: {}", COLUMNS[column], problem.message),
                    ..problem
                })?;
            }
            (None, Some(cell)) if !cell.is_empty() => {
                return Err(fault(format!("`{cell}` is in a column that has no heading")));
            }
            (None, _) => {}
        }
    }
    let [time_s, elevator, aileron, rudder, throttle] = values;
    Ok(Input { time_s, elevator, aileron, rudder, throttle })
}

/// Which marks are known to be decimal in this file, even in a number such as `1,500`.
#[derive(Clone, Copy)]
struct Decimals {
    point: bool,
    comma: bool,
}

impl Decimals {
    fn of(rows: impl Iterator<Item = Row>, separator: u8) -> Self {
        let (mut point, mut comma) = (false, false);
        for row in rows {
            for cell in row.cells.iter().filter(|cell| !may_be_thousands(cell)) {
                (point, comma) = (point || cell.contains('.'), comma || cell.contains(','));
            }
        }
        // Spreadsheets use semicolons where the comma is the decimal mark.
        let usual_comma = separator == b';' && !point;
        Self { point: point || !comma && !usual_comma, comma: comma || usual_comma }
    }

    fn number(self, cell: &str) -> Result<f64, Problem> {
        if cell.is_empty() {
            return Err(fault("an empty cell may mean 0, or no change").suggest("write the value"));
        }
        let is_decimal = if cell.contains(',') { self.comma } else { self.point };
        if may_be_thousands(cell) && !is_decimal {
            return Err(fault(format!(
                "the mark in `{cell}` may be for decimals or for thousands"
            ))
            .suggest("write numbers with no thousands separator, and one kind of decimal mark"));
        }
        let plain = cell.replace(',', ".").replace(['\u{2212}', '\u{2013}'], "-");
        let (digits, whole) = plain.strip_suffix('%').map_or((&*plain, 1.0), |it| (it, 100.0));
        let number = digits.trim().parse().ok().filter(|number: &f64| number.is_finite());
        number.map(|it| it / whole).ok_or_else(|| fault(format!("`{cell}` is not a number")))
    }
}

fn may_be_thousands(cell: &str) -> bool {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    cell.split_once(['.', ',']).is_some_and(|(before, after)| {
        let is_group = (1..=3).contains(&before.len()) && !before.starts_with('0');
        is_group && after.len() == 3 && is_digits(before) && is_digits(after)
    })
}
