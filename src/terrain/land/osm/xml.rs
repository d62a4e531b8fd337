//! `.osm`, as the website, Overpass, osmium and JOSM write it.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::PathBuf;

use quick_xml::Reader;
use quick_xml::encoding::DecodingReader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::element::{Element, Fault, Pass, Source, Visitor};
use crate::geo::LatLon;

const BYTES_BETWEEN_REPORTS: u64 = 1 << 20;

pub struct Xml(pub PathBuf);

/// A node, a way or a relation, until its end is read.
#[derive(Default)]
struct Open {
    id: i64,
    place: Option<LatLon>,
    /// An editor keeps what it has deleted until that is uploaded.
    is_deleted: bool,
    is_way_member: bool,
    ids: Vec<i64>,
    tags: Vec<(String, String)>,
}

impl Source for Xml {
    fn scan(
        &mut self,
        _: Pass,
        progress: &dyn Fn(u64) -> io::Result<()>,
        visit: Visitor,
    ) -> Result<(), Fault> {
        let file = BufReader::with_capacity(1 << 16, File::open(&self.0)?);
        let mut reader = Reader::from_reader(DecodingReader::new(file));
        reader.config_mut().expand_empty_elements = true;
        let (mut buffer, mut open, mut reported) = (Vec::new(), Open::default(), 0);
        let (mut depth, mut is_map, mut is_remark) = (0, false, false);
        loop {
            buffer.clear();
            if reader.buffer_position() > reported + BYTES_BETWEEN_REPORTS {
                reported = reader.buffer_position();
                progress(reported)?;
            }
            match reader.read_event_into(&mut buffer).map_err(unreadable)? {
                Event::Start(start) if depth == 0 => {
                    (depth, is_map) = (1, start.local_name().as_ref() == "osm");
                    is_map
                        .then_some(())
                        .ok_or_else(|| Fault::damaged("it does not begin with <osm>"))?
                }
                Event::Start(start) => {
                    (depth, is_remark) = (depth + 1, start.local_name().as_ref() == "remark");
                    open.enter(&start, visit)?
                }
                Event::End(end) => {
                    depth -= 1;
                    open.leave(end.local_name().as_ref(), visit)?
                }
                // Overpass ends the file properly after a query has run out of time or memory.
                Event::Text(text) if is_remark && text.contains("error") => {
                    return Err(Fault::damaged(format!("it says \"{:.120}\"", text.trim())));
                }
                Event::Eof if is_map && depth == 0 => return Ok(()),
                Event::Eof => return Err(Fault::damaged("it ends before </osm>")),
                Event::Empty(_) | Event::Text(_) | Event::CData(_) | Event::Comment(_) => {}
                Event::Decl(_) | Event::PI(_) | Event::DocType(_) | Event::GeneralRef(_) => {}
            }
        }
    }
}

fn unreadable(error: quick_xml::Error) -> Fault {
    Fault { help: "fetch it again, or save it as UTF-8".into(), ..Fault::damaged(error) }
}

impl Open {
    fn enter(&mut self, start: &BytesStart, visit: Visitor) -> Result<(), Fault> {
        let name = start.local_name();
        let name: &str = name.as_ref();
        let (mut id, mut degrees, mut tag) = (None, [None; 2], <(String, String)>::default());
        let mut is_deleted = false;
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(Fault::damaged)?;
            let (key, value): (&str, &str) = (attribute.key.as_ref(), &attribute.value);
            let unreadable = || Fault::damaged(format!("a <{name}> has {key}=\"{value:.40}\""));
            let text = || unescape(value).map(String::from).map_err(|_| unreadable());
            match key {
                "id" | "ref" => id = Some(value.trim().parse().map_err(|_| unreadable())?),
                "lat" | "lon" => {
                    degrees[usize::from(key == "lon")] =
                        Some(value.trim().parse().map_err(|_| unreadable())?)
                }
                "k" => tag.0 = text()?,
                "v" => tag.1 = text()?,
                "type" => self.is_way_member = value == "way",
                "action" | "visible" => is_deleted |= matches!(value, "delete" | "false"),
                _ => {}
            }
        }
        let place = degrees[0].zip(degrees[1]).map(|(lat, lon)| LatLon::new(lat, lon));
        match (name, id) {
            ("node" | "way" | "relation", Some(id)) => {
                (self.id, self.place, self.is_deleted) = (id, place, is_deleted);
                self.ids.clear();
                self.tags.clear();
            }
            ("node" | "way" | "relation", None) => {
                return Err(Fault::damaged(format!("a <{name}> has no id")));
            }
            ("nd", Some(id)) => {
                self.ids.push(id);
                // Overpass's `out geom` gives a way's nodes within it.
                place
                    .into_iter()
                    .try_for_each(|place| visit(Element::Node { id, place, tags: &[] }))?
            }
            ("member", Some(id)) if self.is_way_member => self.ids.push(id),
            ("tag", _) => self.tags.push(tag),
            _ => {}
        }
        Ok(())
    }

    fn leave(&self, name: &str, visit: Visitor) -> Result<(), Fault> {
        let tags = || Vec::from_iter(self.tags.iter().map(|(key, value)| (&**key, &**value)));
        match (name, self.place) {
            _ if self.is_deleted => Ok(()),
            ("node", Some(place)) => visit(Element::Node { id: self.id, place, tags: &tags() }),
            ("way", _) => visit(Element::Way { id: self.id, nodes: &self.ids, tags: &tags() }),
            ("relation", _) => visit(Element::Relation { ways: &self.ids, tags: &tags() }),
            _ => Ok(()),
        }
    }
}
