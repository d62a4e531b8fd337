//! Reads a rules file as people type it.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::problem::{Problems, Typed};

/// Fixed words may have any letter case and stray spaces, and a whole number a `.0`.
pub fn tidied<'a>(typed: &'a Typed) -> Spanned<DeTable<'a>> {
    let mut root = typed.tree();
    tidy_table(root.get_mut(), typed.text());
    root
}

/// The kind of seat that the file says it is for.
pub fn seat_of<Seat: DeserializeOwned>(file: &str, text: &str) -> Result<Seat, Problems> {
    #[derive(Deserialize)]
    struct Heading<Seat> {
        seat: Seat,
    }
    let typed = Typed::read(file, text)?;
    typed.finish(typed.fit("", tidied(&typed), "seat = \"pilot\"")).map(|it: Heading<_>| it.seat)
}

fn tidy_table<'a>(table: &mut DeTable<'a>, text: &'a str) {
    for (key, node) in table.iter_mut() {
        let is_users_own = matches!(&**key.get_ref(), "name" | "intentions" | "remove");
        tidy(node, is_users_own, text);
    }
}

fn tidy<'a>(node: &mut Spanned<DeValue<'a>>, is_users_own: bool, text: &'a str) {
    let written = text.get(node.span()).unwrap_or_default();
    match node.get_mut() {
        DeValue::String(name) if is_users_own => *name = name.trim().to_string().into(),
        DeValue::String(word) => *word = word.trim().to_lowercase().replace([' ', '-'], "_").into(),
        DeValue::Array(items) => items.iter_mut().for_each(|item| tidy(item, is_users_own, text)),
        DeValue::Table(table) => tidy_table(table, text),
        number @ DeValue::Float(_) => {
            let whole = written.trim_end_matches('0').strip_suffix('.');
            if let Some(Ok(integer)) = whole.map(DeValue::parse) {
                *number = integer.into_inner();
            }
        }
        DeValue::Integer(_) | DeValue::Boolean(_) | DeValue::Datetime(_) => {}
    }
}
