//! What GDAL adds to a GeoTIFF: in two tags of its own, and in an `.aux.xml` file beside it.

use roxmltree::{Document, Node};

/// Units that writers put where they know none.
const NO_UNITS: [&str; 8] =
    ["", "1", "none", "unknown", "unspecified", "unitless", "elevation", "height"];
/// How producers name a tag that gives the heights' unit, less "unit" and all punctuation.
const UNIT_TAGS: [&str; 6] = ["vertical", "vert", "z", "elevation", "elev", "height"];
/// The parser recurses, and these documents are nearly flat.
const DEEPEST: usize = 64;

#[derive(Default)]
pub struct Notes {
    pub no_data: Option<f64>,
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    pub unit: Option<String>,
    /// From a tag such as `VERTICAL_UNITS`.
    pub tagged_unit: Option<String>,
    /// Well-known text.
    pub system_text: Option<String>,
    /// The outer corner's x, its change by column and by row, and the same for y.
    pub placement: Option<[f64; 6]>,
}

impl Notes {
    /// `None` if the metadata is damaged, and may have held the heights' scale or unit.
    pub fn of_tags(no_data: &str, metadata: &str) -> Option<Self> {
        let no_data = no_data.trim().replace(',', ".").parse().ok();
        let Some(document) = parse(metadata) else {
            return (!metadata.contains("role=")).then(|| Self { no_data, ..Self::default() });
        };
        let items = || {
            document
                .descendants()
                .filter(|it| it.attribute("sample").is_none_or(|band| band == "0"))
        };
        let text = |role| items().find(|it| it.attribute("role") == Some(role))?.text();
        // A file made from NetCDF has only an attribute.
        let is_units =
            |it: &Node| it.attribute("name").is_some_and(|it| it.eq_ignore_ascii_case("units"));
        let attribute = items().filter(|it| it.has_attribute("sample")).find(is_units);
        let attribute = attribute.and_then(|it| it.text());
        Some(Self {
            no_data,
            scale: text("scale").map_or(Some(None), |it| number(it).map(Some))?,
            offset: text("offset").map_or(Some(None), |it| number(it).map(Some))?,
            unit: text("unittype").or(attribute).and_then(unit),
            tagged_unit: tagged_unit(&document, "name"),
            ..Self::default()
        })
    }

    /// The sidecar overrides the tags, as it does in GDAL. `None` if it is damaged.
    pub fn with_sidecar(self, text: &str) -> Option<Self> {
        let document = parse(text)?;
        let root = document.root_element();
        let is_first_band =
            |it: &Node| it.has_tag_name("PAMRasterBand") && it.attribute("band") == Some("1");
        let of_band = |name| child_text(root.children().find(is_first_band)?, name);
        let placement =
            |text: &str| text.split(',').map(number).collect::<Option<Vec<_>>>()?.try_into().ok();
        Some(Self {
            no_data: of_band("NoDataValue").and_then(number).or(self.no_data),
            scale: of_band("Scale").and_then(number).or(self.scale),
            offset: of_band("Offset").and_then(number).or(self.offset),
            unit: of_band("UnitType").and_then(unit).or(self.unit),
            tagged_unit: tagged_unit(&document, "key").or(self.tagged_unit),
            system_text: child_text(root, "SRS").map(String::from),
            placement: child_text(root, "GeoTransform").and_then(placement),
        })
    }
}

fn parse(text: &str) -> Option<Document<'_>> {
    let mut depth = 0_usize;
    for tag in text.split('<').skip(1) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.split('>').next()?.ends_with('/') {
            depth = Some(depth + 1).filter(|&depth| depth <= DEEPEST)?;
        }
    }
    Document::parse(text.trim()).ok()
}

fn child_text<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.children().find(|it| it.has_tag_name(name))?.text()
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// `naming` is the attribute that holds a tag's name.
fn tagged_unit(document: &Document, naming: &str) -> Option<String> {
    document.descendants().find_map(|item| {
        let name = item.attribute(naming)?.to_lowercase().replace(['_', '-', ' '], "");
        let subject = name.trim_end_matches('s').strip_suffix("unit")?;
        unit(item.text().filter(|_| UNIT_TAGS.contains(&subject))?)
    })
}

fn unit(text: &str) -> Option<String> {
    let is_named = !NO_UNITS.contains(&text.trim().to_lowercase().as_str());
    is_named.then(|| text.trim().replace(char::is_control, " "))
}
