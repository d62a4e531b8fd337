//! What both forms of an OpenStreetMap file come down to.

use crate::geo::LatLon;

pub type Tags<'a> = &'a [(&'a str, &'a str)];

pub enum Element<'a> {
    Node { id: i64, place: LatLon, tags: Tags<'a> },
    Way { id: i64, nodes: &'a [i64], tags: Tags<'a> },
    Relation { ways: &'a [i64], tags: Tags<'a> },
}

/// What one pass over a file is for. It may be given other elements too.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    NodesAndRelations,
    Ways,
    Nodes,
}

/// An error ends the pass, with these words.
pub type Visitor<'a> = &'a mut dyn FnMut(Element) -> Result<(), Fault>;

pub struct Fault {
    pub message: String,
    pub help: String,
}

impl Fault {
    pub fn damaged(cause: impl std::fmt::Display) -> Self {
        let help = "fetch it again; `osmium fileinfo -e FILE` checks one".into();
        Self { message: format!("this is not a whole OpenStreetMap file: {cause}"), help }
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self { message: format!("it cannot be read: {error}"), help: "check the file".into() }
    }
}

pub trait Source {
    /// `progress` is told how many bytes have been got through.
    fn scan(
        &mut self,
        pass: Pass,
        progress: &dyn Fn(u64) -> std::io::Result<()>,
        visit: Visitor,
    ) -> Result<(), Fault>;

    /// South-west and north-east, if its header says.
    fn corners(&self) -> Option<[LatLon; 2]> {
        None
    }
}
