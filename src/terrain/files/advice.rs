//! The problems that every format shares, and the ways out of them.

use std::io;

use crate::problem::Problem;

pub fn unreadable(file: &str, error: io::Error) -> Problem {
    Problem::new(file, format!("cannot read this terrain file: {error}"))
}

pub fn damaged(file: &str, message: String) -> Problem {
    Problem::new(file, message).suggest("fetch it again")
}

pub fn off_the_earth(file: &str) -> Problem {
    Problem::new(file, "its coordinates are not on the Earth")
        .suggest("its coordinate system may be wrongly named; `gdalinfo` shows it")
}

/// A file's name as one word of a shell's command.
fn quoted(file: &str) -> String {
    format!("'{}'", file.replace('\'', r"'\''"))
}

pub fn conversion(file: &str) -> String {
    format!(
        "convert it: gdalwarp -t_srs EPSG:4326 -r bilinear -dstnodata -9999 -ot Float32 \
         -co COMPRESS=DEFLATE {} terrain.tif",
        quoted(file)
    )
}

pub fn cropping(file: &str) -> String {
    format!(
        "cut out a part: gdalwarp -t_srs EPSG:4326 -te WEST SOUTH EAST NORTH -r bilinear \
         -dstnodata -9999 -ot Float32 {} terrain.tif",
        quoted(file)
    )
}

pub fn naming_the_unit(file: &str) -> String {
    format!("name the heights' unit, as ft or m: gdal_edit.py -units ft {}", quoted(file))
}
