//! The files that are made from a trace.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::tracks::Tracks;
use super::{Bookmark, Trace, acmi, report};
use crate::geo::TICKS_PER_S;

#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Export {
    Acmi,
    Csv,
    Html,
}

impl Export {
    pub fn by_ending(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }

    pub fn write(self, trace: &Trace, bookmarks: &[Bookmark], path: &Path) -> io::Result<()> {
        write_whole(path, &mut |out| match self {
            Self::Acmi => acmi::write(out, trace, bookmarks),
            Self::Html => out.write_all(report::page(trace, bookmarks)?.as_bytes()),
            Self::Csv => {
                let (mut tracks, map) = (Tracks::new(out), trace.cast.map());
                trace.frames(TICKS_PER_S).try_for_each(|frame| tracks.write(&frame, &map))?;
                tracks.flush()
            }
        })
    }
}

/// Whatever goes wrong, `path` is either complete or as it was.
pub fn write_whole(
    path: &Path,
    write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let draft = path.with_added_extension(format!("{}.part", std::process::id()));
    let written = File::create(&draft).map(BufWriter::new).and_then(|mut out| {
        write(&mut out)?;
        out.flush()
    });
    written.and_then(|()| fs::rename(&draft, path)).map_err(|error| {
        let _ = fs::remove_file(&draft);
        io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
    })
}
