//! Military grid references, for files and for the text of radio calls.

use geoconvert::Mgrs;

use super::LatLon;

/// The grid square that holds `place`, with `digits` (up to 10, even) after the letters.
/// `None` for coordinates that are not on the Earth.
pub fn grid(place: LatLon, digits: u8) -> Option<String> {
    // geoconvert panics on the equator itself, which belongs to the square a centimetre north.
    let lat_deg = if place.lat_deg.abs() < 1e-7 { 1e-7 } else { place.lat_deg };
    let place = geoconvert::LatLon::create(lat_deg, place.lon_deg).ok()?;
    Some(place.to_mgrs(i32::from(digits / 2)).to_string())
}

/// The centre of a grid square, written with or without spaces, in either letter case.
pub fn parse(text: &str) -> Option<LatLon> {
    let compact = text.split_whitespace().collect::<String>().to_uppercase();
    if !compact.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return None;
    }
    let centre = Mgrs::parse_str(&compact).ok()?.to_latlon();
    Some(LatLon::new(centre.latitude(), centre.longitude()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grids_keep_leading_zeros_and_truncate() {
        // A millimetre inside the south-west corner of its one-metre square.
        let place = LatLon::new(51.412_979_94, 0.005_702_25);
        assert_eq!(grid(place, 10).as_deref(), Some("31UBT9178300006"));
        assert_eq!(grid(place, 6).as_deref(), Some("31UBT917000"));
    }

    #[test]
    fn the_equator_has_a_grid() {
        assert_eq!(grid(LatLon::new(0.0, 6.5), 10).as_deref(), Some("32NKF2172300000"));
    }

    #[test]
    fn a_typed_grid_gives_the_centre_of_its_square() {
        let place = parse(" 31u bt 91783 00006").unwrap();
        assert!((place.lat_deg - 51.412_98).abs() < 1e-5);
        assert!((place.lon_deg - 0.005_70).abs() < 2e-5);
        assert_eq!(parse("Älpha"), None);
    }
}
