//! `--force`: removes what a study wrote in its folder, and nothing else.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::folder::{IDENTITY_FILE, ROWS_FOLDER, is_rows_file, names_in};
use super::ledger::Ledger;
use super::replay::{REPLAYS_FOLDER, is_replay};
use super::{Folder, export};
use crate::record::{BOOKMARKS_FILE, Earlier, LOCK_FILE, RunFolder};

/// Returns where it put any file that was in the way, and not as a study had left it.
pub fn discard(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (identity, mut ledger) = (folder.join(IDENTITY_FILE), Ledger::open(folder));
    discard_rows(&folder.join(ROWS_FOLDER))?;
    if identity.exists() {
        discard_replays(&folder.join(REPLAYS_FOLDER))?;
    }
    export::FILES.iter().try_for_each(|name| ledger.clear(name))?;
    // It goes last, so a kill here cannot orphan results.
    match Folder::as_stored(folder) {
        Some(_) => fs::remove_file(identity)?,
        None if identity.exists() => ledger.put_aside(&identity)?,
        None => {}
    }
    Ok(ledger.set_aside)
}

fn discard_rows(rows: &Path) -> io::Result<()> {
    let ours = names_in(rows)?.into_iter().filter(|name| is_rows_file(name));
    ours.map(|name| rows.join(name)).try_for_each(fs::remove_file)
}

fn discard_replays(replays: &Path) -> io::Result<()> {
    let names = names_in(replays)?;
    for name in names.iter().filter(|name| is_replay(name)) {
        let (replay, branch) = (replays.join(name), format!("{name}-from-"));
        // Bookmarks and branches point into a recording, so it stays with them.
        let is_in_use = replay.join(BOOKMARKS_FILE).exists()
            || names.iter().any(|other| other.starts_with(&branch));
        if is_in_use || !replay.symlink_metadata()?.is_dir() {
            continue;
        }
        drop(RunFolder::claim(&replay, Earlier::Replace).map_err(io::Error::other)?);
        if names_in(&replay)? == [LOCK_FILE] {
            fs::remove_file(replay.join(LOCK_FILE))?;
            fs::remove_dir(replay)?;
        }
    }
    Ok(())
}
