//! Small files in each format, written without the code under test.

use std::fs;
use std::io::{Cursor, Write};

use talkon::geo::LatLon;
use talkon::problem::Problem;
use talkon::terrain::HeightGrid;
use tiff::encoder::colortype::{ColorType, Gray32Float};
use tiff::encoder::{Compression, TiffEncoder, TiffValue};
use tiff::tags::Tag;

pub const GPX: &str = r#"<?xml version="1.0"?>
<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1"><wpt lat="1" lon="2"/>
<trk><name>Road</name><trkseg><trkpt lat="44.1" lon="10.1"><ele>9</ele></trkpt></trkseg>
<trkseg><trkpt lon="10.1" lat="44.101"/><trkpt lat="44.101" lon="10.15"/></trkseg></trk></gpx>"#;

pub const KML: &str = r#"<kml xmlns="http://www.opengis.net/kml/2.2"><Document>
<Placemark><name>Pin</name><Point><coordinates>1,2</coordinates></Point></Placemark>
<Placemark><name>Road</name><LineString><coordinates>
  10.1,44.1,0 10.1, 44.101
  10.15,44.101,0</coordinates></LineString></Placemark></Document></kml>"#;

pub const GEOJSON: &str = r#"{"type": "FeatureCollection", "features": [
{"type": "Feature", "properties": null, "geometry": {"type": "Point", "coordinates": [1, 2]}},
{"type": "Feature", "properties": {"name": "Road"}, "geometry": {"type": "MultiLineString",
 "coordinates": [[[10.1, 44.1, 7], [10.1, 44.101], [10.15, 44.101]]]}}]}"#;

pub const DEGREES: [[u16; 2]; 2] = [[1024, 2], [2048, 4326]];

pub fn read(files: &[(&str, &[u8])]) -> Result<HeightGrid, Problem> {
    let folder = tempfile::tempdir().unwrap();
    let write = |(name, bytes): &(&str, &[u8])| {
        fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name)
    };
    HeightGrid::read(&files.iter().map(write).collect::<Vec<_>>())
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// One square degree, with `origin` as longitude then latitude in DTED's own form.
pub fn dted(origin: &str, [columns, rows]: [u16; 2], height: fn(u16, u16) -> i16) -> Vec<u8> {
    let [across, up] = [columns, rows].map(|posts| 36_000 / (posts - 1));
    let header = format!("UHL1{origin}{across:04}{up:04}NA  U  {:12}{columns:04}{rows:04}0", "");
    let mut bytes = format!("{header:3428}").into_bytes();
    for column in 0..columns {
        let mut record = [0xaa00, column, column, 0].map(u16::to_be_bytes).concat();
        for height in (0..rows).map(|row| height(column, row)) {
            record.extend((height.unsigned_abs() | u16::from(height < 0) << 15).to_be_bytes());
        }
        let sum: u32 = record.iter().map(|&byte| u32::from(byte)).sum();
        bytes.extend(record.into_iter().chain(sum.to_be_bytes()));
    }
    bytes
}

pub struct GeoTiff<'a> {
    pub keys: &'a [[u16; 2]],
    /// Of pixel (0, 0).
    pub tie: [f64; 2],
    pub spacing: f64,
    pub compression: Compression,
}

pub const SIDE: u32 = 20;

pub const PLAIN: GeoTiff = GeoTiff {
    keys: &DEGREES,
    tie: [10.0, 45.0],
    spacing: 0.01,
    compression: Compression::Uncompressed,
};

/// What only some files have.
#[derive(Default)]
pub struct Extras<'a> {
    pub numbers: &'a [(u16, f64)],
    pub words: &'a [(u16, &'a str)],
    /// GDAL's items for the band, by role.
    pub band: &'a [(&'a str, &'a str)],
    /// GDAL's items for the whole file, by name.
    pub tags: &'a [(&'a str, &'a str)],
    /// The heights' scale and offset, in the placing tags.
    pub third_axis: [f64; 2],
    pub side: Option<u32>,
}

impl GeoTiff<'_> {
    fn directory(&self, extras: &Extras) -> Vec<u16> {
        let mut entries: Vec<_> =
            self.keys.iter().map(|&[key, value]| [key, 0, 1, value]).collect();
        entries.extend(extras.numbers.iter().zip(0..).map(|(&(key, _), at)| [key, 34736, 1, at]));
        let mut at = 0;
        for &(key, words) in extras.words {
            entries.push([key, 34737, words.len() as u16 + 1, at]);
            at += words.len() as u16 + 1;
        }
        entries.sort();
        [&[1, 1, 0, entries.len() as u16], entries.as_flattened()].concat()
    }

    /// Row 0 is north, and 255 is no data.
    pub fn in_strips<C: ColorType>(&self, height: impl Fn(u32, u32) -> C::Inner) -> Vec<u8>
    where
        [C::Inner]: TiffValue,
    {
        self.with_extras::<C>(&Extras::default(), height)
    }

    pub fn in_floats(&self, extras: &Extras, height: impl Fn(u32, u32) -> f32) -> Vec<u8> {
        self.with_extras::<Gray32Float>(extras, height)
    }

    pub fn with_extras<C: ColorType>(
        &self,
        extras: &Extras,
        height: impl Fn(u32, u32) -> C::Inner,
    ) -> Vec<u8>
    where
        [C::Inner]: TiffValue,
    {
        let (mut bytes, side) = (Cursor::new(Vec::new()), extras.side.unwrap_or(SIDE));
        let mut tiff = TiffEncoder::new(&mut bytes).unwrap().with_compression(self.compression);
        let mut image = tiff.new_image::<C>(side, side).unwrap();
        let (tags, [x, y], [scale, offset]) = (image.encoder(), self.tie, extras.third_axis);
        tags.write_tag(Tag::GeoKeyDirectoryTag, &self.directory(extras)[..]).unwrap();
        tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, offset][..]).unwrap();
        tags.write_tag(Tag::ModelPixelScaleTag, &[self.spacing, self.spacing, scale][..]).unwrap();
        tags.write_tag(Tag::GdalNodata, "255").unwrap();
        let numbers: Vec<f64> = extras.numbers.iter().map(|it| it.1).chain([0.0]).collect();
        tags.write_tag(Tag::GeoDoubleParamsTag, &numbers[..]).unwrap();
        let words: String = extras.words.iter().map(|(_, words)| format!("{words}|")).collect();
        tags.write_tag(Tag::GeoAsciiParamsTag, &words[..]).unwrap();
        let item =
            |(role, text): &(&str, &str)| format!("<Item sample='0' role='{role}'>{text}</Item>");
        let tag = |(name, text): &(&str, &str)| format!("<Item name='{name}'>{text}</Item>");
        let items: String =
            extras.band.iter().map(item).chain(extras.tags.iter().map(tag)).collect();
        let metadata = format!("<GDALMetadata>{items}</GDALMetadata>");
        tags.write_tag(Tag::Unknown(42112), &metadata[..]).unwrap();
        let samples: Vec<_> = (0..side * side).map(|at| height(at % side, at / side)).collect();
        image.write_data(&samples).unwrap();
        bytes.into_inner()
    }
}

#[track_caller]
pub fn assert_height(grid: &HeightGrid, lat_deg: f64, lon_deg: f64, height_m: f64) {
    let place = LatLon::new(lat_deg, lon_deg);
    assert!(grid.contains(place), "{place:?} is off {grid:?}");
    assert!((grid.height_m(place) - height_m).abs() < 0.01, "{}", grid.height_m(place));
}

#[track_caller]
pub fn assert_refused(files: &[(&str, &[u8])], cause: &str) {
    let problem = read(files).unwrap_err().to_string();
    assert!(problem.contains(cause), "{problem}");
}
