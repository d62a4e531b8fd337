//! Knows a study's tables and report from the same files edited, or from a user's of the same name.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

use crate::record::write_whole;
use crate::run::Digest;

const LEDGER_FILE: &str = ".written.json";

pub struct Ledger<'f> {
    folder: &'f Path,
    /// Of each file, as it was written.
    digests: BTreeMap<String, String>,
    /// Where each file went that was not as it was written.
    pub set_aside: Vec<PathBuf>,
}

impl<'f> Ledger<'f> {
    /// With no ledger, as in a folder from 0.1.0, any file may be the user's.
    pub fn open(folder: &'f Path) -> Self {
        let bytes = fs::read(folder.join(LEDGER_FILE)).unwrap_or_default();
        let digests = serde_json::from_slice(&bytes).unwrap_or_default();
        Self { folder, digests, set_aside: Vec::new() }
    }

    /// For `draft` to take the place of the file of that name.
    pub fn make_way(&mut self, name: &str, draft: &Path) -> io::Result<()> {
        let (path, new) = (self.folder.join(name), digest(draft)?);
        let written = self.digests.insert(name.into(), new.clone());
        let is_ours = |old: String| old == new || Some(old) == written;
        if path.exists() && !digest(&path).is_ok_and(is_ours) {
            self.put_aside(&path)?;
        }
        let ledger = self.folder.join(LEDGER_FILE);
        write_whole(&ledger, &mut |out| Ok(serde_json::to_writer_pretty(out, &self.digests)?))
    }

    /// Removes the file if it is as it was written.
    pub fn clear(&mut self, name: &str) -> io::Result<()> {
        let path = self.folder.join(name);
        match digest(&path) {
            Ok(old) if self.digests.get(name) == Some(&old) => fs::remove_file(path),
            _ if path.exists() => self.put_aside(&path),
            _ => Ok(()),
        }
    }

    /// `runs.csv` becomes `runs.kept-1.csv`.
    pub fn put_aside(&mut self, path: &Path) -> io::Result<()> {
        let extension = path.extension().unwrap_or_default().display();
        let mut names = (1..).map(|copy| path.with_extension(format!("kept-{copy}.{extension}")));
        let kept = names.find(|name| name.symlink_metadata().is_err()).expect("names never end");
        fs::rename(path, &kept)?;
        self.set_aside.push(kept);
        Ok(())
    }
}

fn digest(path: &Path) -> io::Result<String> {
    let (mut file, mut hash) = (BufReader::new(File::open(path)?), Xxh3::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        hash.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(Digest(hash.digest()).to_string())
}
