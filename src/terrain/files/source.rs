//! One file, on disk or unpacked in memory.

use std::fs::{self, File};
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use super::advice::{cropping, unreadable};
use crate::problem::Problem;

/// The largest grid as uncompressed 64-bit numbers, with room for overviews.
const MOST_FILE_MB: u64 = 600;

pub trait Reader: Read + Seek {}

impl<T: Read + Seek> Reader for T {}

pub struct Source {
    pub name: String,
    pub bytes: u64,
    contents: Contents,
}

enum Contents {
    OnDisk(PathBuf),
    Unpacked(Vec<u8>),
}

impl Source {
    pub fn on_disk(path: &Path) -> Result<Self, Problem> {
        let name = path.display().to_string();
        let bytes = fs::metadata(path).map_err(|error| unreadable(&name, error))?.len();
        check_size(&name, bytes)?;
        Ok(Self { name, bytes, contents: Contents::OnDisk(path.into()) })
    }

    /// `declared_bytes` is what the packing says, or zero. It may be false.
    pub fn unpack(name: String, declared_bytes: u64, packed: impl Read) -> Result<Self, Problem> {
        check_size(&name, declared_bytes)?;
        let mut all = Vec::with_capacity(declared_bytes as usize);
        let read = packed.take((MOST_FILE_MB << 20) + 1).read_to_end(&mut all);
        let bytes =
            read.map_err(|error| unreadable(&name, error).suggest("fetch it again"))? as u64;
        check_size(&name, bytes)?;
        Ok(Self { name, bytes, contents: Contents::Unpacked(all) })
    }

    pub fn bytes_in_memory(&self) -> u64 {
        match self.contents {
            Contents::OnDisk(_) => 0,
            Contents::Unpacked(_) => self.bytes,
        }
    }

    pub fn open(&self) -> Result<Box<dyn Reader + '_>, Problem> {
        Ok(match &self.contents {
            Contents::OnDisk(path) => {
                let file = File::open(path).map_err(|error| unreadable(&self.name, error))?;
                Box::new(BufReader::new(file))
            }
            Contents::Unpacked(all) => Box::new(Cursor::new(all)),
        })
    }

    pub fn into_bytes(self) -> Result<Vec<u8>, Problem> {
        let all = match self.contents {
            Contents::OnDisk(path) => fs::read(path).map_err(|it| unreadable(&self.name, it))?,
            Contents::Unpacked(all) => all,
        };
        match all.len() as u64 == self.bytes {
            true => Ok(all),
            false => Err(Problem::new(self.name, "it changed while it was being read")),
        }
    }
}

fn check_size(name: &str, bytes: u64) -> Result<(), Problem> {
    if bytes <= MOST_FILE_MB << 20 {
        return Ok(());
    }
    let message = format!("the file is larger than the limit of {MOST_FILE_MB} MB");
    Err(Problem::new(name, message).suggest(cropping(name)))
}
