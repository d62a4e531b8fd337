//! `.osm.pbf`. Blocks are unpacked a few at a time, side by side.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;
use std::thread;

use osmpbf::{Blob, BlobReader, BlobType, ByteOffset, PrimitiveBlock, RelMemberType};

use super::element::{Element, Fault, Pass, Source, Visitor};
use crate::geo::LatLon;

const MOST_THREADS: usize = 8;
const BLOCKS_A_THREAD: usize = 4;

pub struct Pbf {
    reader: BlobReader<BufReader<File>>,
    corners: Option<[LatLon; 2]>,
    /// Where each block starts, and whether it may hold nodes and ways.
    blocks: Vec<(ByteOffset, [bool; 2])>,
}

impl Pbf {
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let mut reader = BlobReader::seekable_from_path(path).map_err(Fault::damaged)?;
        let (mut headers, mut blocks) = (Vec::new(), Vec::new());
        while let Some(found) = reader.next_header_skip_blob() {
            let (header, offset) = found.map_err(Fault::damaged)?;
            match header.blob_type() {
                BlobType::OsmHeader => headers.extend(offset),
                BlobType::OsmData => blocks.extend(offset.map(|it| (it, [true; 2]))),
                BlobType::Unknown(_) => {}
            }
        }
        let first = *headers.first().ok_or_else(|| Fault::damaged("it has no header"))?;
        let header = reader.blob_from_offset(first).and_then(|it| it.to_headerblock());
        let header = header.map_err(Fault::damaged)?;
        if header.required_features().iter().any(|it| it == "HistoricalInformation") {
            let message = "it holds every past version of the map".into();
            return Err(Fault { message, help: "take one out with `osmium time-filter`".into() });
        }
        let corners = header.bbox().filter(|it| it.left < it.right && it.bottom < it.top);
        let corners =
            corners.map(|it| [LatLon::new(it.bottom, it.left), LatLon::new(it.top, it.right)]);
        Ok(Self { reader, corners, blocks })
    }
}

impl Source for Pbf {
    fn corners(&self) -> Option<[LatLon; 2]> {
        self.corners
    }

    fn scan(
        &mut self,
        pass: Pass,
        progress: &dyn Fn(u64) -> io::Result<()>,
        visit: Visitor,
    ) -> Result<(), Fault> {
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let is_wanted = |(_, [nodes, ways]): &&mut (_, [bool; 2])| match pass {
            Pass::NodesAndRelations => true,
            Pass::Ways => *ways,
            Pass::Nodes => *nodes,
        };
        let mut wanted = Vec::from_iter(self.blocks.iter_mut().filter(is_wanted));
        for batch in wanted.chunks_mut(threads * BLOCKS_A_THREAD) {
            progress(batch[0].0.0)?;
            let blobs = batch.iter().map(|(offset, _)| self.reader.blob_from_offset(*offset));
            let blobs: Vec<Blob> = blobs.collect::<Result<_, _>>().map_err(Fault::damaged)?;
            for ((_, holds), block) in batch.iter_mut().map(|it| &mut **it).zip(unpack(&blobs)) {
                *holds = visit_block(&block.map_err(Fault::damaged)?, pass, visit)?;
            }
        }
        Ok(())
    }
}

/// On threads of its own, since a forked process has lost the shared ones.
fn unpack(blobs: &[Blob]) -> Vec<osmpbf::Result<PrimitiveBlock>> {
    thread::scope(|scope| {
        let workers = Vec::from_iter(blobs.chunks(BLOCKS_A_THREAD).map(|share| {
            scope.spawn(|| Vec::from_iter(share.iter().map(Blob::to_primitiveblock)))
        }));
        workers.into_iter().flat_map(|it| it.join().expect("unpacking does not panic")).collect()
    })
}

/// Returns whether it holds nodes, and ways.
fn visit_block(block: &PrimitiveBlock, pass: Pass, visit: Visitor) -> Result<[bool; 2], Fault> {
    let (mut holds, mut tags, mut ids) = ([false; 2], Vec::new(), Vec::new());
    for element in block.elements() {
        tags.clear();
        ids.clear();
        holds[0] |= matches!(element, osmpbf::Element::DenseNode(_) | osmpbf::Element::Node(_));
        holds[1] |= matches!(element, osmpbf::Element::Way(_));
        match element {
            osmpbf::Element::DenseNode(node) => {
                tags.extend(node.tags());
                let place = LatLon::new(node.lat(), node.lon());
                visit(Element::Node { id: node.id(), place, tags: &tags })?
            }
            osmpbf::Element::Node(node) => {
                tags.extend(node.tags());
                let place = LatLon::new(node.lat(), node.lon());
                visit(Element::Node { id: node.id(), place, tags: &tags })?
            }
            osmpbf::Element::Way(way) if pass == Pass::Ways => {
                tags.extend(way.tags());
                ids.extend(way.refs());
                visit(Element::Way { id: way.id(), nodes: &ids, tags: &tags })?
            }
            osmpbf::Element::Way(_) => {}
            osmpbf::Element::Relation(relation) => {
                tags.extend(relation.tags());
                let ways = relation.members().filter(|it| it.member_type == RelMemberType::Way);
                ids.extend(ways.map(|it| it.member_id));
                visit(Element::Relation { ways: &ids, tags: &tags })?
            }
        }
    }
    Ok(holds)
}
