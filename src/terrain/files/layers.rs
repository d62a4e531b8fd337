//! Tells a product's heights from the masks, counts and pictures that come with them.

use std::collections::BTreeSet;

use super::tile::Tile;

/// The last word in the name of a layer of ALOS, ASTER, Copernicus or TanDEM-X.
const PRODUCT_LAYERS: [(&[&str], &str); 4] = [
    (&["msk", "edm", "flm", "wbm", "wam", "com", "lsm", "att"], "a mask"),
    (&["stk", "num", "cov"], "a count of scenes"),
    (&["hem"], "a map of errors"),
    (&["amp", "am2", "ql"], "a picture"),
];
/// These could as well name a place, so they count only against a file of the same ground.
const AUXILIARY_WORDS: [&str; 34] = [
    "aspect",
    "bitmask",
    "browse",
    "canopy",
    "chm",
    "class",
    "confidence",
    "count",
    "countmt",
    "curvature",
    "datamask",
    "err",
    "error",
    "hillshade",
    "hs",
    "intensity",
    "landcover",
    "landuse",
    "lulc",
    "mad",
    "mask",
    "matchtag",
    "maxdate",
    "mindate",
    "ndvi",
    "ortho",
    "qa",
    "quality",
    "roughness",
    "shade",
    "slope",
    "std",
    "uncertainty",
    "water",
];
/// From the least fit to stand on to the most: bare earth comes before a surface with its trees.
const HEIGHT_WORDS: [&[&str]; 3] = [&["dsm", "dom"], &["dem", "elevation"], &["dtm", "dgm"]];

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Those of a file's name, less its endings.
fn words(path: &str) -> Vec<String> {
    let name = file_name(path).to_lowercase();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.split(|letter: char| !letter.is_alphanumeric()).map(String::from).collect()
}

fn layer_called(word: &str) -> Option<&'static str> {
    PRODUCT_LAYERS.iter().find(|(codes, _)| codes.contains(&word)).map(|&(_, layer)| layer)
}

/// What a file is, if it is named as a layer of a tile, like `ALPSMLC30_N045E010_MSK.tif`.
pub fn product_layer(path: &str) -> Option<&'static str> {
    let words = words(path);
    let is_latitude =
        |word: &String| matches!(word.as_bytes(), [b'n' | b's', b'0'..=b'9', b'0'..=b'9', ..]);
    layer_called(words.last()?).filter(|_| words.iter().any(is_latitude))
}

fn is_auxiliary(word: &str) -> bool {
    AUXILIARY_WORDS.contains(&word) || layer_called(word).is_some()
}

pub fn is_named_as_auxiliary(path: &str) -> bool {
    words(path).iter().any(|word| is_auxiliary(word))
}

/// Leaves out each tile for which another holds the heights of the same ground.
pub fn heights_among(tiles: Vec<Tile>) -> Vec<Tile> {
    let names: Vec<BTreeSet<String>> =
        tiles.iter().map(|tile| words(&tile.source.name).into_iter().collect()).collect();
    let gives_way = |own: usize, other: usize| {
        let [one, rival] = [&tiles[own], &tiles[other]];
        if one.has_a_byte_a_post() != rival.has_a_byte_a_post() {
            return one.has_a_byte_a_post() && one.lattice.overlap(&rival.lattice)[0] > 0.5;
        }
        // Only the words in which two names differ say anything.
        let claim = |of: usize, against: usize| claim(names[of].difference(&names[against]));
        let is_as_fine = rival.lattice.spacing.product() <= 1.01 * one.lattice.spacing.product();
        one.lattice.has_footprint_of(&rival.lattice)
            && match (claim(own, other), claim(other, own)) {
                (Claim::Auxiliary, rival) => rival != Claim::Auxiliary,
                (own @ Claim::Heights(_), rival) => is_as_fine && own < rival,
                (Claim::Silent, _) => false,
            }
    };
    let is_kept = |own| !(0..tiles.len()).any(|other| gives_way(own, other));
    let kept: Vec<bool> = (0..tiles.len()).map(is_kept).collect();
    tiles.into_iter().zip(kept).filter_map(|(tile, is_kept)| is_kept.then_some(tile)).collect()
}

#[derive(PartialEq, PartialOrd)]
enum Claim {
    Auxiliary,
    Silent,
    Heights(usize),
}

fn claim<'a>(words: impl Iterator<Item = &'a String> + Clone) -> Claim {
    if words.clone().any(|word| is_auxiliary(word)) {
        return Claim::Auxiliary;
    }
    let rank = |word: &String| HEIGHT_WORDS.iter().position(|it| it.contains(&word.as_str()));
    words.filter_map(rank).max().map_or(Claim::Silent, Claim::Heights)
}
