//! Gives the program its revision: a hash of everything that decides how a run goes.

use std::path::Path;
use std::{fs, io};

use xxhash_rust::xxh3::Xxh3;

const CORE: [&str; 12] = [
    "aircraft",
    "assets/models.toml",
    "assets/rules",
    "src/affordance",
    "src/agents",
    "src/flight",
    "src/geo",
    "src/mission",
    "src/run",
    "src/seat",
    "src/sim",
    "src/terrain",
];

fn main() -> io::Result<()> {
    let mut hasher = Xxh3::new();
    for path in CORE {
        println!("cargo::rerun-if-changed={path}");
        hash(Path::new(path), &mut hasher)?;
    }
    println!("cargo::rustc-env=TALKON_REVISION={:016x}", hasher.digest());
    Ok(())
}

fn hash(path: &Path, hasher: &mut Xxh3) -> io::Result<()> {
    if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| entry.map(|entry| entry.path()));
        let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        return paths.iter().try_for_each(|path| hash(path, hasher));
    }
    // Editors' stray files, and a checkout's line endings, must not make another revision.
    if path.extension().is_some_and(|ending| ending == "rs" || ending == "toml" || ending == "xml")
    {
        hasher.update(fs::read_to_string(path)?.replace('\r', "").as_bytes());
    }
    Ok(())
}
