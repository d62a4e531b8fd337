//! Sides, forces, squadrons, flights and groups: who commands whom.

use std::ops::Range;

use super::physical::Body;
use crate::mission::Setup;
use crate::seat::{Name, Unit};

/// Command passes down each unit's order of members as they are lost.
#[derive(Clone, Debug)]
pub struct Teams {
    /// For each actor, the members of its flight or group.
    groups: Vec<Range<usize>>,
}

impl Teams {
    pub fn new(setup: &Setup) -> Self {
        let mut groups = Vec::with_capacity(setup.actors.len());
        for members in setup.actors.chunk_by(|a, b| a.brief.unit.group == b.brief.unit.group) {
            let range = groups.len()..groups.len() + members.len();
            groups.extend(std::iter::repeat_n(range, members.len()));
        }
        Self { groups }
    }

    /// The members of each flight or group, in order.
    pub fn groups(&self) -> impl Iterator<Item = Range<usize>> {
        self.groups.chunk_by(PartialEq::eq).map(|members| members[0].clone())
    }

    pub fn group_of(&self, member: usize) -> Range<usize> {
        self.groups[member].clone()
    }

    pub fn together(&self, one: usize, other: usize) -> bool {
        self.groups[one].contains(&other)
    }

    /// How many are left ahead of it, and in all.
    pub fn place_and_strength(&self, bodies: &[Body], member: usize) -> (usize, usize) {
        let left = |some: &[Body]| some.iter().filter(|body| !body.is_destroyed()).count();
        let place = left(&bodies[self.groups[member].start..member]);
        (place, place + left(&bodies[member..self.groups[member].end]))
    }

    pub fn next_ahead(&self, bodies: &[Body], member: usize) -> Option<usize> {
        (self.groups[member].start..member).rev().find(|&ahead| !bodies[ahead].is_destroyed())
    }

    pub fn commander(&self, setup: &Setup, bodies: &[Body], member: usize) -> Option<usize> {
        let senior_in = |echelon: fn(&Unit) -> &Option<Name>| {
            let own = echelon(&setup.actors[member].brief.unit).as_ref()?;
            (0..member).find(|&other| {
                echelon(&setup.actors[other].brief.unit).as_ref() == Some(own)
                    && bodies[other].side == bodies[member].side
                    && !bodies[other].is_destroyed()
            })
        };
        (self.groups[member].start..member)
            .find(|&leader| !bodies[leader].is_destroyed())
            .or_else(|| senior_in(|unit| &unit.squadron))
            .or_else(|| senior_in(|unit| &unit.force))
    }
}
