//! From the bytes of a GPX, KML or KMZ file to the text that a mission stores.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use quick_xml::Reader;
use quick_xml::encoding::DecodingReader;
use quick_xml::events::Event;

use super::xml;
use crate::mission::text::{MOST_TEXT_MB, read_bytes, too_large};
use crate::problem::Problem;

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
    let broken = |error: io::Error| Problem::new(&file, format!("cannot unzip it: {error}"));
    let open = || Ok(zip::ZipArchive::new(File::open(path)?)?);
    let mut archive = open().map_err(broken)?;
    let (mut texts, mut room_bytes) = (Vec::new(), MOST_TEXT_MB << 20);
    for index in 0..archive.len() {
        let name = archive.by_index_raw(index).map(|it| it.name_raw().to_vec());
        let name = String::from_utf8_lossy(&name.map_err(|it| broken(it.into()))?).into_owned();
        if !is_kml(&name) {
            continue;
        }
        let (member, mut bytes) = (archive.by_index(index), Vec::new());
        let member = member.map_err(|error| broken(error.into()))?;
        let length = member.take(room_bytes + 1).read_to_end(&mut bytes).map_err(broken)?;
        room_bytes = room_bytes.checked_sub(length as u64).ok_or_else(|| too_large(&file))?;
        let label = format!("{file}/{name}");
        let text = decode(&label, &bytes)?;
        // Once the members are one text, a fault could no longer be traced to its own.
        xml::lines(&label, &text)?;
        texts.push(text);
    }
    if texts.is_empty() {
        return Err(Problem::new(&file, "it holds no .kml file"));
    }
    Ok(texts.join("\n"))
}

/// macOS zips a `._` file of attributes along with each file.
fn is_kml(member: &str) -> bool {
    let name = member.rsplit(['/', '\\']).next().unwrap_or_default();
    name.to_ascii_lowercase().ends_with(".kml") && !name.starts_with("._")
}
