//! Parses an aircraft's files and follows their `file` attributes, within stated limits.

use std::io;
use std::path::Path;
use std::rc::Rc;

use roxmltree::{Document, Node, ParsingOptions};

use super::element::{Element, Source};
use crate::problem::Problem;

pub const MAX_TOTAL_BYTES: usize = 8 << 20;
const MAX_ELEMENTS: usize = 100_000;
const MAX_NESTING: usize = 64;
const MAX_INCLUDES: usize = 256;
/// The length of a file's entity declarations, times the number of its references.
const MAX_ENTITY_EXPANSION: usize = 1 << 20;

/// In the order in which JSBSim loads them.
pub const SECTIONS: [&str; 9] = [
    "metrics",
    "mass_balance",
    "ground_reactions",
    "external_reactions",
    "propulsion",
    "system",
    "autopilot",
    "flight_control",
    "aerodynamics",
];

/// Gives the text at a path from the aircraft's folder.
type Fetch<'a> = &'a mut dyn FnMut(&str) -> io::Result<String>;

pub fn assemble(folder: &Path, main: &str, fetch: Fetch<'_>) -> Result<Element, Problem> {
    let text = fetch(main).map_err(|error| {
        Problem::new(label(folder, main), format!("cannot read the aircraft: {error}"))
    })?;
    let mut assembler =
        Assembler { folder, fetch, open: Vec::new(), bytes: 0, elements: 0, includes: 0 };
    let root = assembler.parse(main, text, 0)?;
    if root.name != "fdm_config" {
        let message = format!("an aircraft begins with <fdm_config>, not <{}>", root.name);
        return Err(root.problem(message));
    }
    Ok(root)
}

struct Assembler<'a> {
    folder: &'a Path,
    fetch: Fetch<'a>,
    /// The chain of files that led here.
    open: Vec<String>,
    bytes: usize,
    elements: usize,
    includes: usize,
}

impl Assembler<'_> {
    fn parse(&mut self, path: &str, text: String, depth: usize) -> Result<Element, Problem> {
        let source = Rc::new(Source { label: label(self.folder, path), text });
        let problem = |message: String| Problem::new(&source.label, message);
        self.bytes += source.text.len();
        if self.bytes > MAX_TOTAL_BYTES {
            let limit = MAX_TOTAL_BYTES >> 20;
            return Err(problem(format!("an aircraft's files may total at most {limit} MiB")));
        }
        if entity_expansion(&source.text) > MAX_ENTITY_EXPANSION {
            return Err(problem("its XML entities could expand to more than 1 MiB".into()));
        }
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(&source.text, options).map_err(|error| {
            problem(format!("this is not well-formed XML: {error}"))
                .at_line(error.pos().row as usize)
        })?;
        self.open.push(path.to_owned());
        let root = self.convert(document.root_element(), &source, depth)?;
        self.open.pop();
        Ok(root)
    }

    fn convert(
        &mut self,
        node: Node<'_, '_>,
        source: &Rc<Source>,
        depth: usize,
    ) -> Result<Element, Problem> {
        let mut element = Element::new(node, source);
        self.elements += 1;
        if depth >= MAX_NESTING {
            return Err(element.problem(format!("elements may nest at most {MAX_NESTING} deep")));
        }
        if self.elements > MAX_ELEMENTS {
            let message = format!("an aircraft may have at most {MAX_ELEMENTS} elements");
            return Err(element.problem(message));
        }
        for child in node.children() {
            if child.is_text() {
                element.text.push_str(child.text().unwrap_or_default());
            } else if child.is_element() && !is_ignored(child.tag_name().name(), &element, depth) {
                element.text.push('\n');
                element.adopt(self.convert(child, source, depth + 1)?);
            }
        }
        if let Some(file) = node.attribute("file").filter(|file| !file.trim().is_empty()) {
            let included = self.include(&element, file.trim(), depth)?;
            element.merge(included)?;
        }
        Ok(element)
    }

    fn include(&mut self, at: &Element, file: &str, depth: usize) -> Result<Element, Problem> {
        self.includes += 1;
        if self.includes > MAX_INCLUDES {
            return Err(at.problem(format!("an aircraft may include at most {MAX_INCLUDES} files")));
        }
        let ending = if file.ends_with(".xml") { "" } else { ".xml" };
        let paths: Vec<String> =
            folders_for(&at.name).iter().map(|folder| format!("{folder}{file}{ending}")).collect();
        for path in &paths {
            match (self.fetch)(path) {
                Ok(_) if self.open.contains(path) => {
                    let chain = self.open.join(" -> ");
                    return Err(at.problem(format!("the includes form a cycle: {chain} -> {path}")));
                }
                Ok(text) => return self.parse(path, text, depth + 1),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(at.problem(format!("cannot read `{path}`: {error}"))),
            }
        }
        Err(at
            .problem(format!("cannot find the {} file `{file}`", at.name))
            .suggest(format!("from the aircraft's folder, it was sought at {}", paths.join(", "))))
    }
}

/// Prose; the top-level elements with which JSBSim would open sockets and write files; and the
/// second of any section but a system, which JSBSim never reads.
fn is_ignored(name: &str, parent: &Element, parent_depth: usize) -> bool {
    const PROSE: [&str; 9] = [
        "description",
        "documentation",
        "fileheader",
        "limitation",
        "note",
        "comment",
        "author",
        "license",
        "reference",
    ];
    let is_repeat =
        || name != "system" && SECTIONS.contains(&name) && parent.peek().any(|it| it.name == name);
    PROSE.contains(&name)
        || parent_depth == 0 && (matches!(name, "input" | "output") || is_repeat())
}

/// JSBSim's search order. Its shared folders lie beside the `aircraft` folder.
fn folders_for(element: &str) -> &'static [&'static str] {
    match element {
        "engine" | "thruster" => {
            &["Engines/", "engines/", "Engine/", "engine/", "../../engine/", ""]
        }
        "propulsion" => &["", "Engines/", "engines/", "Engine/", "engine/", "../../engine/"],
        "system" => &["", "Systems/", "systems/", "../../systems/"],
        _ => &[""],
    }
}

fn entity_expansion(text: &str) -> usize {
    let (Some(first), Some(last)) = (text.find("<!ENTITY"), text.rfind("<!ENTITY")) else {
        return 0;
    };
    let tail = &text[last..];
    let last_length = tail
        .find(['"', '\''])
        .and_then(|open| Some(open + tail[open + 1..].find(&tail[open..=open])?))
        .unwrap_or(tail.len());
    (last - first + last_length).saturating_mul(text.matches('&').count())
}

fn label(folder: &Path, path: &str) -> String {
    folder.join(path).display().to_string()
}
