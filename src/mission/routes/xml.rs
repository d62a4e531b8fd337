//! The lines of GPX and KML. Namespaces are ignored, since exporters often leave one undeclared.

use std::mem;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::line::{Kind, Line};
use crate::geo::LatLon;
use crate::problem::Problem;

pub fn lines(file: &str, text: &str) -> Result<Vec<Line>, Problem> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let at =
        |offset: u64, message: String| Problem::new(file, message).at_offset(text, offset as usize);
    let unreadable = |element: &Open| {
        at(element.offset, format!("this <{}> does not hold coordinates in degrees", element.tag))
    };
    let mut walk = Walk::default();
    loop {
        let offset = reader.buffer_position();
        match reader.read_event() {
            Ok(Event::Start(start)) => {
                let element = Open {
                    tag: start.local_name().as_ref().into(),
                    offset,
                    lines: walk.lines.len(),
                };
                walk.enter(&element, &start).ok_or_else(|| unreadable(&element))?;
                walk.open.push(element);
            }
            Ok(Event::End(_)) => {
                let Some(element) = walk.open.pop() else { continue };
                walk.leave(&element).ok_or_else(|| unreadable(&element))?;
            }
            Ok(Event::Text(words)) => walk.text.push_str(&words),
            Ok(Event::CData(words)) => walk.text.push_str(&words),
            Ok(Event::GeneralRef(name)) => {
                let written = format!("&{};", &*name);
                walk.text.push_str(unescape(&written).as_deref().unwrap_or(&written));
            }
            Ok(Event::Eof) => break,
            Ok(Event::Empty(_) | Event::Comment(_) | Event::Decl(_)) => {}
            Ok(Event::PI(_) | Event::DocType(_)) => {}
            Err(error) => {
                return Err(at(reader.error_position(), format!("this is not valid XML: {error}")));
            }
        }
    }
    match walk.open.last() {
        Some(Open { tag, offset, .. }) => {
            Err(at(*offset, format!("this is not valid XML: <{tag}> is never closed")))
        }
        None if walk.elements == 0 => Err(Problem::new(file, "this is not valid XML")),
        None => Ok(walk.finish()),
    }
}

struct Open {
    tag: String,
    offset: u64,
    /// How many lines came before it.
    lines: usize,
}

#[derive(Default)]
struct Walk {
    open: Vec<Open>,
    elements: usize,
    /// Since the last element began.
    text: String,
    /// Of the placemark being read, which may give it after its lines.
    name: String,
    line: Option<Line>,
    lines: Vec<Line>,
    waypoints: Vec<LatLon>,
}

impl Walk {
    fn enter(&mut self, element: &Open, start: &BytesStart) -> Option<()> {
        self.elements += 1;
        self.text.clear();
        let place = || {
            let degrees = |name| number(&start.try_get_attribute(name).ok()??.value);
            Some(LatLon::new(degrees("lat")?, degrees("lon")?))
        };
        match (element.tag.as_str(), &mut self.line) {
            ("trk" | "Track", None) => self.begin(Kind::Track),
            ("rte", None) => self.begin(Kind::Planned),
            ("LineString", None) => self.begin(Kind::Drawn),
            ("trkseg", Some(line)) => line.parts.push(Vec::new()),
            // Garmin puts the road from one route point to the next in `rpt` elements.
            ("trkpt", Some(line))
            | ("rtept" | "rpt", Some(line @ Line { kind: Kind::Planned, .. })) => {
                line.parts.last_mut()?.push(place()?);
            }
            ("time" | "when", Some(line @ Line { kind: Kind::Track, .. })) => {
                line.kind = Kind::TimedTrack;
            }
            // A faulty waypoint matters only to a file that has nothing else.
            ("wpt", None) => {
                self.waypoints.push(place().unwrap_or(LatLon::new(f64::NAN, f64::NAN)))
            }
            _ => {}
        }
        Some(())
    }

    fn begin(&mut self, kind: Kind) {
        let feature = self.elements;
        self.line = Some(Line { name: String::new(), kind, feature, parts: vec![Vec::new()] });
    }

    fn leave(&mut self, element: &Open) -> Option<()> {
        let parent = self.open.last().map_or("", |parent| parent.tag.as_str());
        let text = self.text.trim();
        match (parent, element.tag.as_str(), &mut self.line) {
            ("trk" | "rte", "name", Some(line)) => line.name = text.into(),
            ("Placemark", "name", _) => self.name = text.into(),
            (_, "coordinates", Some(line)) => line.parts.last_mut()?.extend(tuples(text)?),
            // An empty one stands for a time at which there was no fix.
            (_, "coord", Some(line)) if !text.is_empty() => {
                let numbers = text.split([' ', '\t', '\r', '\n', ',']).filter(|it| !it.is_empty());
                line.parts.last_mut()?.push(tuple(numbers)?);
            }
            (_, "trk" | "rte" | "Track" | "LineString", line) => {
                self.lines.extend(line.take().and_then(Line::drivable));
            }
            (_, "Placemark", _) => {
                let name = mem::take(&mut self.name);
                for line in self.lines[element.lines..].iter_mut().filter(|it| it.name.is_empty()) {
                    (line.name, line.feature) = (name.clone(), self.elements);
                }
            }
            _ => {}
        }
        Some(())
    }

    fn finish(self) -> Vec<Line> {
        if !self.lines.is_empty() {
            return self.lines;
        }
        let parts = vec![self.waypoints];
        Vec::from_iter(
            Line { name: String::new(), kind: Kind::Drawn, feature: 0, parts }.drivable(),
        )
    }
}

/// Spaces belong between the tuples, but are found after commas too.
fn tuples(text: &str) -> Option<Vec<LatLon>> {
    let read = |text: &str| -> Option<Vec<LatLon>> {
        text.split_whitespace().map(|one| tuple(one.trim_end_matches(',').split(','))).collect()
    };
    read(text).or_else(|| read(&text.split(',').map(str::trim).collect::<Vec<_>>().join(",")))
}

/// Longitude, latitude and perhaps a height.
fn tuple<'a>(mut numbers: impl Iterator<Item = &'a str>) -> Option<LatLon> {
    let (lon_deg, lat_deg) = (number(numbers.next()?)?, number(numbers.next()?)?);
    numbers.nth(1).is_none().then_some(LatLon::new(lat_deg, lon_deg))
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok()
}
