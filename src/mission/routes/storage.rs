//! From the bytes of a GPX, KML or KMZ file to the text that a mission stores.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use quick_xml::Reader;
use quick_xml::encoding::DecodingReader;
use quick_xml::events::Event;

use super::xml;
use crate::mission::text::{MOST_TEXT_MB, read_bytes, too_large};
use crate::problem::Problem;

const DEEPEST_KMZ: usize = 4;

pub fn xml_text(path: &Path) -> Result<String, Problem> {
    decode(&path.display().to_string(), &read_bytes(path)?)
}

/// In the encoding that the file declares.
fn decode(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    let mut decoder = DecodingReader::new(bytes);
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    if let Ok(Event::Decl(declaration)) = Reader::from_reader(bytes.trim_ascii_start()).read_event()
        && let Some(encoding) = declaration.encoder().filter(|it| it.is_ascii_compatible())
    {
        decoder.set_encoding(encoding);
    }
    let encoding = decoder.encoding().name();
    io::read_to_string(decoder).map_err(|_| {
        Problem::new(file, format!("the file is not {encoding} text"))
            .suggest("save it as UTF-8, or name its encoding in its <?xml ?> line")
    })
}

pub fn unzipped(path: &Path) -> Result<String, Problem> {
    let file = path.display().to_string();
    let mut found = Members { texts: Vec::new(), room_bytes: MOST_TEXT_MB << 20 };
    found.add(&file, File::open(path).map_err(|error| broken(&file, error))?, 1)?;
    if found.texts.is_empty() {
        return Err(Problem::new(&file, "it holds no .kml file"));
    }
    Ok(found.texts.join("\n"))
}

/// The KML files of a KMZ, and of those inside it.
struct Members {
    texts: Vec<String>,
    room_bytes: u64,
}

impl Members {
    fn add(&mut self, file: &str, bytes: impl Read + Seek, depth: usize) -> Result<(), Problem> {
        if depth > DEEPEST_KMZ {
            let message = format!("it is nested past the limit of {DEEPEST_KMZ} KMZ files");
            return Err(Problem::new(file, message).suggest("save the road as one KML file"));
        }
        let mut archive = zip::ZipArchive::new(bytes).map_err(|error| broken(file, error))?;
        for index in 0..archive.len() {
            let name = archive.by_index_raw(index).map(|it| it.name_raw().to_vec());
            let name = String::from_utf8_lossy(&name.map_err(|it| broken(file, it))?).into_owned();
            if !is_a(".kml", &name) && !is_a(".kmz", &name) {
                continue;
            }
            let member = archive.by_index(index).map_err(|error| broken(file, error))?;
            let mut bytes = Vec::new();
            let length = member.take(self.room_bytes + 1).read_to_end(&mut bytes);
            let length = length.map_err(|error| broken(file, error))? as u64;
            self.room_bytes = self.room_bytes.checked_sub(length).ok_or_else(|| too_large(file))?;
            let label = format!("{file}/{name}");
            if is_a(".kmz", &name) {
                self.add(&label, Cursor::new(bytes), depth + 1)?;
            } else {
                let text = decode(&label, &bytes)?;
                // Once the members are one text, a fault could no longer be traced to its own.
                xml::lines(&label, &text)?;
                self.texts.push(text);
            }
        }
        Ok(())
    }
}

fn broken(file: &str, error: impl Into<io::Error>) -> Problem {
    Problem::new(file, format!("cannot unzip it: {}", error.into()))
}

/// macOS zips a `._` file of attributes along with each file.
fn is_a(ending: &str, member: &str) -> bool {
    let name = member.rsplit(['/', '\\']).next().unwrap_or_default();
    name.to_ascii_lowercase().ends_with(ending) && !name.starts_with("._")
}
