//! The table of which module may import which, as `docs/architecture.md` gives it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const OPEN_TO_ALL: [&str; 3] = ["geo", "affordance", "problem"];

/// Each module, and the others that it may import. `*` is anything public.
fn table() -> Vec<(String, Vec<String>)> {
    let page = include_str!("../../docs/architecture.md");
    let rows = page
        .lines()
        .skip_while(|line| !line.starts_with("| Module |"))
        .skip(2)
        .take_while(|line| line.starts_with('|'));
    let quoted = |cell: &str| -> Vec<String> {
        cell.split('`').skip(1).step_by(2).map(String::from).collect()
    };
    rows.map(|row| {
        let cells: Vec<&str> = row.split('|').collect();
        (quoted(cells[1]).remove(0), quoted(cells[3]))
    })
    .collect()
}

pub fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(
            path.extension().is_some_and(|ending| ending == "rs").then(|| path.to_path_buf()),
        ),
    }
}

/// The top-level modules that a file `depth` modules down names. A grouped import shows as "".
fn imports(text: &str, depth: usize) -> BTreeSet<String> {
    let code = text.split("#[cfg(test)]\nmod ").next().unwrap_or_default();
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let climb = "super::".repeat(depth);
    let paths = code.split("crate::").skip(1).chain(code.split(&climb).skip(1));
    paths.map(first_name).collect()
}

fn first_name(path: &str) -> String {
    path.chars().take_while(|letter| letter.is_alphanumeric() || *letter == '_').collect()
}

#[test]
fn every_module_imports_only_what_the_table_allows() {
    let (root, table) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), table());
    let mut breaches = Vec::new();
    for file in sources(&root) {
        let relative = file.strip_prefix(&root).unwrap().with_extension("");
        let module = relative.iter().next().unwrap().to_str().unwrap();
        if ["lib", "main"].contains(&module) {
            continue;
        }
        let (_, allowed) = table
            .iter()
            .find(|(name, _)| name == module)
            .unwrap_or_else(|| panic!("`{module}` is not in the table"));
        let depth = relative.iter().filter(|part| *part != "mod").count();
        for import in imports(&fs::read_to_string(&file).unwrap(), depth) {
            let open = import == module || OPEN_TO_ALL.contains(&import.as_str());
            if !open && !allowed.iter().any(|name| name == "*" || *name == import) {
                breaches.push(format!("{} imports `{import}`", relative.display()));
            }
        }
    }
    assert_eq!(breaches, [""; 0]);
}

#[test]
fn the_check_sees_every_way_of_naming_a_module() {
    let text = "use crate::sim::Sim;\nuse crate::{run, seat};\nfn f() { super::super::flight::go(); super::near(); }";
    assert_eq!(Vec::from_iter(imports(text, 2)), ["", "flight", "sim"]);
}

/// What follows each mention of the library. A grouped import or a new name for it shows as "".
fn library_imports(text: &str) -> BTreeSet<String> {
    let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let paths = code.split("talkon").skip(1).map(|rest| rest.strip_prefix("::").unwrap_or(""));
    paths.map(first_name).collect()
}

#[test]
fn capture_the_flag_uses_only_the_engine_and_geo() {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/capture_the_flag");
    let mut used = BTreeSet::new();
    for file in sources(&example) {
        let text = fs::read_to_string(&file).unwrap();
        assert!(!text.contains("#[path") && !text.contains("include!"), "{}", file.display());
        used.extend(library_imports(&text));
    }
    assert_eq!(Vec::from_iter(used), ["affordance", "geo"]);
}

#[test]
fn the_check_sees_every_way_of_naming_the_library() {
    for (text, seen) in [
        ("fn f() { talkon::sim::go() }", "sim"),
        ("use talkon::{geo, sim};", ""),
        ("use talkon::*;", ""),
        ("use talkon as other;", ""),
    ] {
        assert_eq!(Vec::from_iter(library_imports(text)), [seen], "{text}");
    }
}

#[test]
fn agents_and_displays_cannot_reach_the_truth() {
    for (module, allowed) in
        table().into_iter().filter(|(module, _)| ["agents", "displays"].contains(&module.as_str()))
    {
        assert_eq!(
            BTreeSet::from_iter(allowed),
            BTreeSet::from(["seat", "terrain"].map(String::from)),
            "{module}"
        );
    }
}

#[test]
fn only_the_driver_steps_a_run() {
    let steps = |file: &PathBuf| fs::read_to_string(file).unwrap().contains("run.step(");
    let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let names = files.iter().filter(|file| steps(file)).map(|file| file.file_name().unwrap());
    assert_eq!(Vec::from_iter(names), ["drive.rs"]);
}
