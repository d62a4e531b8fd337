//! Takes from a file what lies on the terrain, in a few passes, whatever order it is in.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::element::{Element, Fault, Pass, Source, Visitor};
use super::tags::Meaning;
use super::window::{Spot, Window};

/// On the terrain, whatever they belong to. With the next, this keeps the memory under 1 GB.
const MOST_NODES: usize = 16_000_000;
/// Of the ways that are kept.
const MOST_CORNERS: usize = 6_000_000;
/// A file with no more nodes than this off the terrain is held whole, and needs only two passes.
const MOST_STRAY_NODES: usize = 2_000_000;
pub const MOST_PASSES: usize = 4;

#[derive(Default)]
pub struct Gathered {
    /// In order of id.
    nodes: Vec<(i64, Spot)>,
    corners: Vec<i64>,
    pub marked_nodes: Vec<(Meaning, Spot)>,
    /// Each has its id, and its part of `corners`.
    pub ways: Vec<(i64, Meaning, Range<usize>)>,
    pub relations: Vec<(Meaning, Vec<i64>)>,
    members: FxHashMap<i64, Range<usize>>,
    /// The least and the greatest latitude and longitude of any node.
    pub extent_deg: Option<[[f64; 2]; 2]>,
}

fn too_much(count: usize, most: usize, what: &str) -> Result<(), Fault> {
    let message = || format!("it has over {most} {what} on the terrain, which is the limit");
    let help =
        "use a smaller terrain, or cut the map with `osmium extract -b WEST,SOUTH,EAST,NORTH`";
    if count <= most { Ok(()) } else { Err(Fault { message: message(), help: help.into() }) }
}

impl Gathered {
    /// `progress` is told the pass, from 0, and the bytes got through in it.
    pub fn from(
        source: &mut dyn Source,
        window: &Window,
        progress: &dyn Fn(usize, u64) -> std::io::Result<()>,
    ) -> Result<Self, Fault> {
        let mut passes = 0..;
        let mut scan = |pass, visit: Visitor| {
            let number = passes.next().unwrap_or_default();
            source.scan(pass, &|bytes| progress(number, bytes), visit)
        };
        let (mut all, mut strays) = (Self::default(), 0);
        scan(Pass::NodesAndRelations, &mut |element| all.note(element, window, &mut strays))?;
        all.sort_nodes();
        let is_whole = strays <= MOST_STRAY_NODES;
        let members = FxHashSet::from_iter(all.relations.iter().flat_map(|it| &it.1).copied());
        scan(Pass::Ways, &mut |element| {
            let Element::Way { id, nodes, tags } = element else { return Ok(()) };
            let (meaning, is_member) = (Meaning::of(tags), members.contains(&id));
            let is_near = || window.may_meet(nodes.iter().filter_map(|it| all.spot(*it)));
            match is_member && is_whole || (is_member || meaning.is_some()) && is_near() {
                true => all.keep(id, nodes, meaning, is_member),
                false => Ok(()),
            }
        })?;
        all.relations.retain(|(_, ways)| ways.iter().any(|way| all.members.contains_key(way)));
        if !is_whole {
            all.complete(&mut scan, window)?;
        }
        Ok(all)
    }

    pub fn spot(&self, node: i64) -> Option<Spot> {
        Some(self.nodes[self.nodes.binary_search_by_key(&node, |it| it.0).ok()?].1)
    }

    pub fn corners(&self, part: &Range<usize>) -> &[i64] {
        &self.corners[part.clone()]
    }

    pub fn member(&self, way: i64) -> Option<&[i64]> {
        self.members.get(&way).map(|part| self.corners(part))
    }

    fn note(&mut self, element: Element, window: &Window, strays: &mut usize) -> Result<(), Fault> {
        match element {
            Element::Node { place, .. }
                if !(place.lat_deg.abs() <= 90.0 && place.lon_deg.abs() <= 180.0) => {}
            Element::Node { id, place, tags } => {
                let degrees = [place.lat_deg, place.lon_deg];
                let [low, high] = self.extent_deg.get_or_insert([degrees; 2]);
                (*low, *high) = (
                    [0, 1].map(|it| low[it].min(degrees[it])),
                    [0, 1].map(|it| high[it].max(degrees[it])),
                );
                let spot = window.spot(place);
                let is_inside = window.holds(spot);
                *strays += usize::from(!is_inside);
                if is_inside || *strays <= MOST_STRAY_NODES {
                    self.nodes.push((id, spot));
                } else if *strays == MOST_STRAY_NODES + 1 {
                    self.nodes.retain(|(_, spot)| window.holds(*spot));
                }
                let meaning = (is_inside && !tags.is_empty()).then(|| Meaning::of(tags)).flatten();
                self.marked_nodes.extend(meaning.map(|meaning| (meaning, spot)));
                too_much(self.nodes.len(), MOST_NODES, "nodes")?;
            }
            Element::Relation { ways, tags } if tags.contains(&("type", "multipolygon")) => {
                let meaning = Meaning::of(tags).filter(Meaning::is_area);
                self.relations.extend(meaning.map(|meaning| (meaning, ways.to_vec())));
            }
            Element::Relation { .. } | Element::Way { .. } => {}
        }
        Ok(())
    }

    fn keep(
        &mut self,
        id: i64,
        nodes: &[i64],
        meaning: Option<Meaning>,
        is_member: bool,
    ) -> Result<(), Fault> {
        let part = self.corners.len()..self.corners.len() + nodes.len();
        self.corners.extend(nodes);
        self.members.extend(is_member.then(|| (id, part.clone())));
        self.ways.extend(meaning.map(|meaning| (id, meaning, part)));
        too_much(self.corners.len(), MOST_CORNERS, "points of roads, rivers and outlines")
    }

    /// Fetches the parts off the terrain of what lies across its edge.
    fn complete(
        &mut self,
        scan: &mut dyn FnMut(Pass, Visitor) -> Result<(), Fault>,
        window: &Window,
    ) -> Result<(), Fault> {
        let ways = self.relations.iter().flat_map(|it| &it.1).copied();
        let mut ways = FxHashSet::from_iter(ways.filter(|it| !self.members.contains_key(it)));
        if !ways.is_empty() {
            scan(Pass::Ways, &mut |element| match element {
                Element::Way { id, nodes, .. } if ways.remove(&id) => {
                    self.keep(id, nodes, None, true)
                }
                Element::Way { .. } | Element::Node { .. } | Element::Relation { .. } => Ok(()),
            })?;
        }
        let nodes = self.corners.iter().copied().filter(|it| self.spot(*it).is_none());
        let mut nodes = FxHashSet::from_iter(nodes);
        if !nodes.is_empty() {
            scan(Pass::Nodes, &mut |element| {
                if let Element::Node { id, place, .. } = element
                    && nodes.remove(&id)
                {
                    self.nodes.push((id, window.spot(place)));
                }
                Ok(())
            })?;
        }
        self.sort_nodes();
        Ok(())
    }

    fn sort_nodes(&mut self) {
        self.nodes.sort_unstable();
        self.nodes.dedup_by_key(|node| node.0);
    }
}
