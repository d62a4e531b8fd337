//! Changes to a mission's TOML that keep its comments and its order.

use std::path::Path;

use toml_edit::{DocumentMut, Item, Key, Table, TableLike, Value};

use crate::mission::{Attachments, find_name, split_route_reference};

pub fn get<'a>(document: &'a DocumentMut, path: &[&str]) -> Option<&'a Item> {
    path.iter().try_fold(document.as_item(), |item, step| item.get(step))
}

pub fn text<'a>(document: &'a DocumentMut, path: &[&str]) -> Option<&'a str> {
    get(document, path)?.as_str()
}

pub fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

/// The keys of a table of the top level.
pub fn names(document: &DocumentMut, table: &str) -> Vec<String> {
    let table = document.get(table).and_then(Item::as_table_like);
    table.iter().flat_map(|table| table.iter()).map(|(name, _)| name.to_string()).collect()
}

/// The table at `path`, which is made if it is missing.
pub fn table<'a>(document: &'a mut DocumentMut, path: &[&str]) -> Option<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for step in path {
        if !table.contains_key(step) {
            let mut implicit = Table::new();
            implicit.set_implicit(true);
            table.insert(step, Item::Table(implicit));
        }
        table = table.get_mut(step)?.as_table_like_mut()?;
    }
    Some(table)
}

pub fn set(document: &mut DocumentMut, path: &[&str], value: impl Into<Value>) {
    let Some((key, above)) = path.split_last() else { return };
    let Some(table) = table(document, above) else { return };
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => overwrite(old, value.into()),
        None => drop(table.insert(key, Item::Value(value.into()))),
    }
}

pub fn overwrite(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

pub fn remove(document: &mut DocumentMut, path: &[&str]) -> Option<Item> {
    let (key, above) = path.split_last().filter(|_| get(document, path).is_some())?;
    table(document, above)?.remove(key)
}

/// Removes the table at `path` if it has no keys, and then those above it likewise.
pub fn remove_if_empty(document: &mut DocumentMut, path: &[&str]) {
    for steps in (1..=path.len()).rev() {
        let table = get(document, &path[..steps]).and_then(Item::as_table_like);
        if table.is_some_and(|table| table.iter().next().is_none()) {
            remove(document, &path[..steps]);
        }
    }
}

/// The tables whose names a key can hold.
pub fn referred_to(key: &str) -> &'static [&'static str] {
    match key {
        "controller" | "supported_by" => &["jtacs"],
        "agency" => &["agencies"],
        "reports_to" => &["jtacs", "agencies"],
        "runway" | "home" => &["runways"],
        "with" | "target" | "rides" | "protect" | "arrive" => &["groups"],
        "start" | "stop" | "add" | "reroute" => &["groups"],
        "from" => &["jtacs", "agencies", "flights", "groups", "points"],
        "to" => &["jtacs", "agencies", "flights", "groups"],
        "by" | "about" => &["flights", "jtacs", "groups"],
        "enters" | "loses" => &["groups", "flights"],
        "at" | "hold" | "route" | "by_road" | "line" | "outline" => &["points"],
        _ => &[],
    }
}

/// Renames a table or a point where it stands, and every reference to it.
pub fn rename(document: &mut DocumentMut, kind: &str, old: &str, new: &str) {
    let siblings = names(document, kind);
    let Some(table) = table(document, &[kind]) else { return };
    for name in siblings.iter().skip_while(|name| *name != old) {
        let (Some(key), Some(item)) = (table.key(name).cloned(), table.remove(name)) else {
            continue;
        };
        let renamed = || Key::new(new).with_leaf_decor(key.leaf_decor().clone());
        table.entry_format(&if name == old { renamed() } else { key.clone() }).or_insert(item);
    }
    change_strings(document.as_table_mut(), &mut |key, written| {
        (means(written, old) && referred_to(key).contains(&kind)).then(|| new.to_string())
    });
}

fn means(written: &str, name: &str) -> bool {
    find_name(written, [(name, ())].into_iter()).is_some()
}

/// Takes a name out of every key that refers to it. A key with no name left goes too.
pub fn remove_references(table: &mut dyn TableLike, kind: &str, name: &str) {
    let is_it = |value: &Value| value.as_str().is_some_and(|written| means(written, name));
    let mut emptied = Vec::new();
    for (key, item) in table.iter_mut() {
        if let Some(inner) = item.as_table_like_mut() {
            remove_references(inner, kind, name);
            continue;
        }
        let is_empty = match item.as_value_mut() {
            // Without it, an error would be about anything.
            Some(_) if key.get() == "about" => false,
            Some(_) if !referred_to(key.get()).contains(&kind) => false,
            Some(Value::Array(list)) if list.iter().any(is_it) => {
                let opening = list.get(0).map(|first| first.decor().clone());
                list.retain(|value| !is_it(value));
                if let Some((first, opening)) = list.get_mut(0).zip(opening) {
                    *first.decor_mut() = opening;
                }
                list.is_empty()
            }
            other => other.is_some_and(|value| is_it(value)),
        };
        emptied.extend(is_empty.then(|| key.get().to_string()));
    }
    for key in emptied {
        table.remove(&key);
        // These mean nothing without it. A trigger's `losses` belong to its `loses`.
        match key.as_str() {
            "stop" if !table.contains_key("loses") => table.remove("losses"),
            "protect" => table.remove("most_losses"),
            "reroute" => table.remove("route"),
            _ => None,
        };
    }
}

/// Makes the paths of a mission in one folder hold in another. Returns whether any changed.
pub fn rebase_paths(document: &mut DocumentMut, from: &Path, to: &Path) -> bool {
    let mut changed = false;
    change_strings(document.as_table_mut(), &mut |key, written| {
        let (file, line) = split_route_reference(written);
        let relative = file.trim().replace('\\', "/");
        let is_path = Attachments::GROUND_KEYS.contains(&key)
            || matches!(key, "aircraft" | "affordances" | "route" | "line" | "outline");
        if !is_path || Path::new(&relative).is_absolute() || !from.join(&relative).is_file() {
            return None;
        }
        changed = true;
        let line = line.map(|line| format!("#{line}")).unwrap_or_default();
        Some(path_from(to, &from.join(relative)) + &line)
    });
    changed
}

/// How a mission in `folder` names `file`: relatively, unless they share only the root.
pub fn path_from(folder: &Path, file: &Path) -> String {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let (folder, name) = (real(folder), file.file_name().unwrap_or_default());
    let file = real(&Path::new(".").join(file).with_file_name("")).join(name);
    let mut shared = folder.ancestors().enumerate().filter(|(_, above)| above.parent().is_some());
    let relative = shared.find_map(|(ups, above)| {
        Some(format!("{}{}", "../".repeat(ups), file.strip_prefix(above).ok()?.display()))
    });
    relative.map_or_else(|| file.display().to_string(), |path| path.replace('\\', "/"))
}

/// Offers each string, with its key, to be replaced.
fn change_strings(table: &mut dyn TableLike, change: &mut dyn FnMut(&str, &str) -> Option<String>) {
    for (key, item) in table.iter_mut() {
        if let Some(inner) = item.as_table_like_mut() {
            change_strings(inner, change);
            continue;
        }
        let values: Vec<&mut Value> = match item.as_value_mut() {
            Some(Value::Array(list)) => list.iter_mut().collect(),
            other => other.into_iter().collect(),
        };
        for value in values {
            if let Some(new) = value.as_str().and_then(|written| change(key.get(), written)) {
                overwrite(value, new.into());
            }
        }
    }
}
