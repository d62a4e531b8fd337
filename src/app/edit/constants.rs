//! Every model constant by its path, and the search among them.

use toml_edit::{DocumentMut, Item, Value};

use crate::mission::models::BUNDLED_MODELS;

pub type Constant = (Vec<String>, Value);

pub struct Constants {
    pub bundled: Vec<Constant>,
    pub search: String,
}

impl Default for Constants {
    fn default() -> Self {
        let models = BUNDLED_MODELS.parse::<DocumentMut>().unwrap_or_default();
        Self { bundled: flatten(&["models".into()], models.as_item()), search: String::new() }
    }
}

pub fn flatten(path: &[String], item: &Item) -> Vec<Constant> {
    match item.as_table_like() {
        Some(table) => table
            .iter()
            .flat_map(|(key, it)| flatten(&[path, &[key.into()]].concat(), it))
            .collect(),
        None => Vec::from_iter(item.as_value().map(|value| (path.to_vec(), value.clone()))),
    }
}
