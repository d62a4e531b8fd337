//! Ways out of the slips that people make in typing TOML.

/// For a line that is not valid TOML.
pub fn on_syntax(message: &str, line: &str) -> &'static str {
    let line = line.trim();
    let (key, value) = line.split_once('=').map_or((line, ""), |(key, value)| (key, value.trim()));
    let is_number = value.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    if message.starts_with("duplicate") {
        "this key or table is given twice; remove or rename one"
    } else if line.contains('\r') {
        "its lines end in a bare carriage return; save it with Unix or Windows line ends"
    } else if toml::de::DeTable::parse(line).is_ok() {
        "look above this line for a list, table or quote that is never closed"
    } else if line.starts_with("```") {
        "remove the ``` lines that came with the pasted text"
    } else if line.contains(['“', '”', '‘', '’', '„']) {
        "use straight quotes, \" or '; a word processor has curled these"
    } else if line.contains(['\u{a0}', '\u{202f}', '\u{200b}', '\u{3000}']) {
        "the line holds a no-break or invisible space; type it again"
    } else if value.starts_with('[') && value.contains(['−', '–', '—', '‐', '‑']) {
        "write a minus sign as a plain -, or put the position in quotes in place of brackets"
    } else if !key.contains('"') && (!key.is_ascii() || key.trim().contains(' ')) {
        "put a name with spaces or other scripts in quotes, as in [jtacs.\"Top Hat\"]"
    } else if value.contains('\\') {
        "write a path with / between its folders, or put it in 'single quotes'"
    } else if value.contains('°') {
        "put a position in quotes, and write \\\" for its seconds or leave the mark out"
    } else if is_number || value.starts_with(['.', '−']) {
        "write a number as 1500 or -0.5: no unit, no leading zero, no comma"
    } else if value.starts_with(char::is_alphabetic) {
        "put words in quotes, and write true and false in small letters"
    } else {
        "look for a missing quote, comma, bracket or equals sign"
    }
}

/// For a value of the wrong type, from what serde says of it.
pub fn on_type(message: &str) -> &'static str {
    if message.contains("expected a number") {
        "write a plain number, with no quotes or unit"
    } else if message.contains("expected a whole number") {
        "write a whole number, with no quotes or unit"
    } else if message.contains("expected a list") {
        "put it in square brackets, even if there is only one"
    } else if message.contains("needs values") {
        "give its values, as in { seen_within = { seconds = 5 } }"
    } else if message.starts_with("missing key") {
        "add it"
    } else if message.starts_with("a position is") {
        "write [44.25, -71.48], or put a point's name or a grid in quotes"
    } else if message.starts_with("a route is") {
        "write [[44.25, -71.48], [44.26, -71.45]], or \"road.gpx\""
    } else if message.contains("expected a boolean") {
        "write true or false, with no quotes"
    } else if message.contains("expected a string") || message.contains("expected a word") {
        "put it in quotes"
    } else if message.contains("expected a table") {
        "give it a heading with single brackets, as in [groups.Convoy], and keys below"
    } else {
        "compare it with a bundled file, or see the manual's page for this kind of file"
    }
}

/// Serde names Rust's types.
pub fn plain_words(message: &str) -> String {
    let rewordings = [
        ("invalid type: unit variant, expected struct variant", "this word needs values"),
        ("invalid type: unit variant, expected newtype variant", "this word needs values"),
        ("wanted string or table", "expected a word"),
        ("invalid type: ", "found "),
        ("expected f64", "expected a number"),
        ("expected u32", "expected a whole number"),
        ("expected i32", "expected a whole number"),
        ("sequence", "list"),
        ("found map", "found a table"),
        ("expected a map", "expected a table"),
        ("missing field", "missing key"),
    ];
    rewordings.iter().fold(message.to_string(), |message, (from, to)| message.replace(from, to))
}
