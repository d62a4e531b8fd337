//! What a recording holds: messages in an MCAP file, one type to a topic.
//!
//! These types are the format, and the program's own types never reach a file. Each is converted
//! field by field and variant by variant, so a change to either side does not compile until the
//! conversion says what a stored run means by it. Once a format is released, a change that would
//! misread its files needs a new `VERSION` and a migration, as `first` is for format 1.

mod basics;
mod cast;
mod frame;
mod happening;
mod land;
mod radio;
mod recipe;
pub mod reel;
mod rows;
mod scenery;
mod sight;
mod stored;
mod terrain;
mod thought;

use serde::{Deserialize, Serialize};

pub use self::basics::{Awareness, Stage};
pub use self::cast::{ActorRecord, Cast, Origin, Parent, Post, SummaryRecord};
pub use self::frame::FrameRecord;
pub use self::happening::{Deed, Happening, Harm};
pub use self::land::LandRecord;
pub use self::radio::CallKind;
pub use self::recipe::{DigestRecord, JournalRecord, MissionRecord};
pub use self::rows::{Packed, Reader, Steps, Words, Writer};
pub use self::scenery::{Scenery, SeatRecord};
pub use self::sight::{SightRecord, kneeboard_text};
pub use self::stored::{Read, Stored, Unreadable};
pub use self::terrain::{GridRecord, TerrainRecord};
pub use self::thought::{Mood, Note, ThoughtRecord, Utility, WordingRecord};

pub const VERSION: u32 = 2;

#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Topic {
    /// One `Header`, first of all.
    Header,
    /// One `MissionRecord`.
    Mission,
    /// One `Cast`.
    Cast,
    /// One `Scenery`.
    Scenery,
    /// One `WordingRecord`.
    Wording,
    /// One `Parent`, if this is a branch.
    Parent,
    /// One `TerrainRecord`, which is too large for JSON.
    Terrain,
    /// A `JournalRecord` for each input.
    Journal,
    /// A `DigestRecord` for each second, and one at the end.
    Digest,
    /// A `Happening` for each line of `events.jsonl`.
    Event,
    /// Only in format 1: the texts that all its reels share.
    Words,
    /// A few seconds of frames, or of one seat's percepts or thoughts.
    Reel,
    /// One `SummaryRecord`, when the outcome is settled.
    Summary,
    /// One `LandRecord`. Format 1 has none.
    Land,
}

impl Topic {
    pub fn encoding(self) -> &'static str {
        if matches!(self, Self::Terrain | Self::Land | Self::Words | Self::Reel) {
            "postcard"
        } else {
            "json"
        }
    }
}

/// Every format keeps the first three fields, so that any release can say who wrote a file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Header {
    pub version: u32,
    /// The release that wrote it.
    pub talkon: String,
    /// In format 1, a hash of that release's sources.
    pub revision: String,
    /// Format 1 has none.
    pub model_version: Option<u32>,
}
