//! No two modules with one parent import each other, however many others lie between them.
//!
//! A re-export counts as an import of the module that defines the item. What a `mod.rs` defines
//! itself counts as one more sibling of its children.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use pathfinding::directed::bfs::bfs_loop;

use crate::imports::sources;

/// The other top-level modules have circles inside them.
const CHECKED: [&str; 6] = ["app", "audio", "displays", "geo", "mission", "run"];

/// Such as `["app", "edit", "map"]`.
type Names = Vec<String>;

#[derive(Default)]
struct Module {
    /// Each path as it is written, less those that are only re-exported.
    paths: Vec<Names>,
    /// What each name brought in by `use` stands for.
    aliases: BTreeMap<String, Names>,
}

/// Words, `::` and single signs, without comments or the module of tests.
fn tokens(text: &str) -> Vec<&str> {
    let code = text.split("#[cfg(test)]\nmod ").next().unwrap_or_default();
    let mut tokens = Vec::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|letter| !is_in_words(letter)).unwrap_or(rest.len());
            let sign = if rest.starts_with("::") { 2 } else { first.len_utf8() };
            let (token, after) = rest.split_at(word.max(sign));
            tokens.push(token);
            rest = after.trim_start();
        }
    }
    tokens
}

fn is_in_words(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Takes a path, or a tree of them, from the front of `rest`. Gives each with its local name.
fn take_paths(rest: &mut &[&str], mut path: Names) -> Vec<(String, Names)> {
    loop {
        match *rest {
            ["{", ..] => {
                let mut paths = Vec::new();
                while rest.split_off_first().is_some_and(|&sign| sign != "}") {
                    if rest.first() != Some(&"}") {
                        paths.extend(take_paths(rest, path.clone()));
                    }
                }
                return paths;
            }
            [name, "::", after @ ..] => {
                path.push(name.to_string());
                *rest = after;
            }
            [name, "as", alias, after @ ..] | [name @ alias, after @ ..] => {
                path.extend((*name != "self").then(|| name.to_string()));
                *rest = after;
                let alias = if *alias == "self" { &path[path.len() - 1] } else { *alias };
                return vec![(alias.to_string(), path)];
            }
            [] => return Vec::new(),
        }
    }
}

impl Module {
    fn read(text: &str) -> Self {
        let (tokens, mut module) = (tokens(text), Self::default());
        let (mut rest, mut words, mut exported) = (&tokens[..], BTreeSet::new(), Vec::new());
        while let [token, after @ ..] = rest {
            match rest {
                ["pub", "use", tree @ ..] | ["pub", "(", _, ")", "use", tree @ ..] => {
                    rest = tree;
                    exported.extend(take_paths(&mut rest, Vec::new()));
                }
                ["use", _, "::", ..] => {
                    rest = after;
                    let imported = take_paths(&mut rest, Vec::new());
                    module.paths.extend(imported.iter().map(|(_, path)| path.clone()));
                    module.aliases.extend(imported);
                }
                [_, "::", ..] => {
                    words.insert(*token);
                    let paths = take_paths(&mut rest, Vec::new());
                    module.paths.extend(paths.into_iter().map(|(_, path)| path));
                }
                _ => {
                    words.insert(*token);
                    rest = after;
                }
            }
        }
        // There is no telling which names a glob gives, so it counts as used.
        let used = exported.iter().filter(|(name, _)| name == "*" || words.contains(name.as_str()));
        module.paths.extend(used.map(|(_, path)| path.clone()));
        module.aliases.extend(exported);
        module
    }
}

/// The module that defines what `path` names, when it is written in the module `at`.
fn definer(modules: &BTreeMap<Names, Module>, at: &[String], path: &[String]) -> Names {
    let mut at = at.to_vec();
    for name in path {
        let child = [&at[..], std::slice::from_ref(name)].concat();
        let alias = modules.get(&at).and_then(|module| module.aliases.get(name));
        match (name.as_str(), alias) {
            ("crate", _) => at.clear(),
            ("super", _) => drop(at.pop()),
            ("self", _) => {}
            _ if modules.contains_key(&child) => at = child,
            (_, Some(alias)) if alias[0] != *name => at = definer(modules, &at, alias),
            _ => break,
        }
    }
    at
}

/// The shortest circle through each module that is in one. Files are named from `src`.
fn circles<'a>(files: impl IntoIterator<Item = (&'a Path, &'a str)>) -> BTreeSet<String> {
    let read = |(file, text): (&Path, &str)| {
        let file = file.with_extension("");
        let names = file.iter().map(|name| name.to_str().unwrap().to_string());
        (names.filter(|name| name != "mod").collect(), Module::read(text))
    };
    let modules: BTreeMap<Names, Module> = files.into_iter().map(read).collect();
    // Each parent has a graph of its own, in which the parent itself is `mod`.
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (from, module) in &modules {
        for to in module.paths.iter().map(|path| definer(&modules, from, path)) {
            let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
            let sibling = |names: &Names| {
                let own = names.get(shared).map_or("mod", String::as_str);
                format!("{}/{own}", names[..shared].join("/"))
            };
            if *from != to && shared > 0 {
                imports.entry(sibling(from)).or_default().insert(sibling(&to));
            }
        }
    }
    let circle_through = |start| {
        let mut circle = bfs_loop(&start, |&from| imports.get(from).into_iter().flatten())?;
        circle.pop();
        let first = (0..circle.len()).min_by_key(|&index| circle[index])?;
        circle.rotate_left(first);
        Some(Vec::from_iter(circle.into_iter().map(String::as_str)).join(" -> "))
    };
    imports.keys().filter_map(circle_through).collect()
}

#[test]
fn no_sibling_modules_import_each_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for module in CHECKED {
        let files = sources(&root.join(module));
        assert!(!files.is_empty(), "`{module}` has no files");
        let texts = Vec::from_iter(files.iter().map(|file| fs::read_to_string(file).unwrap()));
        let names = files.iter().map(|file| file.strip_prefix(&root).unwrap());
        let circles = circles(names.zip(texts.iter().map(String::as_str)));
        assert!(circles.is_empty(), "{circles:#?}");
    }
}

/// The circles in a module `top`, whose child `one` imports from its child `two`.
fn circles_with(files: &[(&str, &str)]) -> Vec<String> {
    let usual = [("top/mod.rs", ""), ("top/one.rs", "use super::two::Two;"), ("top/two.rs", "")];
    let files = usual.iter().chain(files).map(|&(file, text)| (Path::new(file), text));
    circles(files).into_iter().collect()
}

#[test]
fn the_check_sees_every_way_of_importing_a_sibling() {
    let parent = ("top/mod.rs", "pub use one::{One, Other as Renamed};");
    for text in [
        "use super::one::One;",
        "use crate::top::one::*;",
        "use super::{\n    one::{self, One},\n};",
        "fn go() { super::one::go::<u8>() }",
        "use super::One;",
        "use crate::top::Renamed;",
        "use crate::top::{self};\nfn go() { top::one::go() }",
    ] {
        assert_eq!(circles_with(&[parent, ("top/two.rs", text)]), ["top/one -> top/two"], "{text}");
    }
}

#[test]
fn the_check_sees_long_circles_and_those_at_any_depth() {
    let long = [("top/two.rs", "use super::three;"), ("top/three.rs", "use super::one;")];
    assert_eq!(circles_with(&long), ["top/one -> top/two -> top/three"]);
    let from_below = [("top/two/deep.rs", "use super::super::one::One;")];
    assert_eq!(circles_with(&from_below), ["top/one -> top/two"]);
    let deep = [("top/two/a.rs", "use super::b::B;"), ("top/two/b.rs", "use super::a::A;")];
    assert_eq!(circles_with(&deep), ["top/two/a -> top/two/b"]);
}

#[test]
fn the_check_sees_a_circle_through_what_the_parent_defines() {
    let child = ("top/two.rs", "use super::Whole;");
    for text in ["pub use one::One;\npub struct Whole(One);", "pub struct Whole(one::One);"] {
        let circles = circles_with(&[("top/mod.rs", text), child]);
        assert_eq!(circles, ["top/mod -> top/one -> top/two"], "{text}");
    }
}

#[test]
fn re_exports_comments_and_tests_make_no_circle() {
    let parent = ("top/mod.rs", "pub use one::One;\npub struct Shared;");
    let child =
        "// See super::one.\nuse super::Shared;\n#[cfg(test)]\nmod tests { use super::one; }";
    assert_eq!(circles_with(&[parent, ("top/two.rs", child)]), [""; 0]);
}
