//! A line as a route file holds it, and the pieces that a road is made from.

use crate::geo::LatLon;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Drawn,
    /// A GPX route, which may be only the outline of a track beside it.
    Planned,
    /// Its parts are broken where the receiver lost its fix.
    Track,
    /// A track with times, which settle the order of its parts.
    TimedTrack,
}

pub struct Line {
    pub name: String,
    pub kind: Kind,
    /// The same for the lines of one KML placemark, and different for any others.
    pub feature: usize,
    pub parts: Vec<Vec<LatLon>>,
}

#[derive(Clone)]
pub struct Piece<'a> {
    pub line: &'a Line,
    /// What chooses it: `3` for a whole line, or `3.2` for a part of one.
    pub label: String,
    /// Never empty.
    pub places: &'a [LatLon],
}

impl Line {
    /// `None` if there are too few points to drive.
    pub fn drivable(mut self) -> Option<Self> {
        self.parts.retain(|part| !part.is_empty());
        (self.parts.iter().map(Vec::len).sum::<usize>() >= 2).then_some(self)
    }

    /// `number` is the line's own, counted from 1.
    pub fn pieces(&self, number: usize) -> impl Iterator<Item = Piece<'_>> {
        (1..).zip(&self.parts).map(move |(part, places)| Piece {
            line: self,
            label: match self.parts.len() {
                1 => number.to_string(),
                _ => format!("{number}.{part}"),
            },
            places,
        })
    }
}
