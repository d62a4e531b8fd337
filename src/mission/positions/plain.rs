//! Coordinates in their plain forms: decimal degrees, degrees and minutes, or MGRS.
//!
//! Recordings of format 1 are drawn through this, so what it reads must never change.

use crate::geo::{LatLon, mgrs};

pub const FORMS: &str = "write \"44.255, -71.48\", \"44°15.3'N 71°28.8'W\" or \"19TCK0182803184\"";

/// For stored text; what a user types goes through `read_position`. `None` if the text is in no
/// known form. The result may still be off the Earth.
pub fn parse(text: &str) -> Option<LatLon> {
    let text = text.trim().replace('\u{2212}', "-").to_uppercase();
    // A bare zone or 100 km square is too vague to be meant as a position.
    let is_grid = text.ends_with(|last: char| last.is_ascii_digit());
    decimal(&text)
        .or_else(|| with_hemispheres(&text))
        .or_else(|| mgrs::parse(&text).filter(|_| is_grid))
}

/// `44.25, -71.5`
fn decimal(text: &str) -> Option<LatLon> {
    let mut parts = words(text, |mark| matches!(mark, ',' | ';' | '°'));
    let place = LatLon::new(parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    parts.next().is_none().then_some(place)
}

/// `44°15.3'N 71°28'57"W`, `N44 15.3 W071 28.95` or `4415.3N 07128.95W`, either angle first.
fn with_hemispheres(text: &str) -> Option<LatLon> {
    const LETTERS: [char; 4] = ['N', 'S', 'E', 'W'];
    let letters: Vec<&str> = text.matches(LETTERS).collect();
    let pieces: Vec<&str> = text.split(LETTERS).collect();
    let (&[first_letter, second_letter], &(["", first, second] | [first, second, ""])) =
        (letters.as_slice(), pieces.as_slice())
    else {
        return None;
    };
    let signed = |letter: &str, digits: &str| {
        let degree_digits = if matches!(letter, "N" | "S") { 2 } else { 3 };
        Some(
            angle_deg(digits, degree_digits)?
                * if matches!(letter, "N" | "E") { 1.0 } else { -1.0 },
        )
    };
    let (first_deg, second_deg) = (signed(first_letter, first)?, signed(second_letter, second)?);
    match (first_letter, second_letter) {
        ("N" | "S", "E" | "W") => Some(LatLon::new(first_deg, second_deg)),
        ("E" | "W", "N" | "S") => Some(LatLon::new(second_deg, first_deg)),
        _ => None,
    }
}

fn angle_deg(text: &str, degree_digits: usize) -> Option<f64> {
    let mut parts: Vec<&str> = words(text, |mark| "°º˚'′’\"″”:,;/".contains(mark)).collect();
    if !parts.iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')) {
        return None;
    }
    if let [run] = parts[..] {
        let (degrees, minutes) = (degree_digits, degree_digits + 2);
        match run.find('.').unwrap_or(run.len()).saturating_sub(degrees) {
            2 => parts = vec![&run[..degrees], &run[degrees..]],
            4 => parts = vec![&run[..degrees], &run[degrees..minutes], &run[minutes..]],
            _ => {}
        }
    }
    let numbers: Vec<f64> = parts.iter().map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let (degrees, sixtieths) = numbers.split_first()?;
    let only_the_last_has_a_fraction = numbers.iter().rev().skip(1).all(|part| part.fract() == 0.0);
    let valid = sixtieths.len() <= 2 && sixtieths.iter().all(|&part| part < 60.0);
    (valid && only_the_last_has_a_fraction)
        .then(|| degrees + sixtieths.iter().rev().fold(0.0, |finer, part| (part + finer) / 60.0))
}

fn words(text: &str, is_mark: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    text.split(move |next: char| next.is_whitespace() || is_mark(next))
        .filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geo::{DiceKey, Seed};

    #[test]
    fn every_form_gives_the_same_place() {
        let grid = mgrs::grid(LatLon::new(44.255, -71.4825), 10).unwrap();
        for text in [
            "44.255, -71.4825",
            " 44.255° \u{2212}71.4825° ",
            "44.255N 71.4825W",
            "44°15.3'N 71°28.95'W",
            "44° 15′ 18″ N, 71° 28′ 57″ W",
            "n44 15.3 w071 28.95",
            "W71:28:57 N44:15:18",
            "4415.3N 07128.95W",
            "441518N0712857W",
            &grid,
            &format!("{} {} {} {}", &grid[..3], &grid[3..5], &grid[5..10], &grid[10..]),
        ] {
            let place = parse(text).unwrap_or_else(|| panic!("{text} was not read"));
            assert!(
                (place.lat_deg - 44.255).abs() + (place.lon_deg + 71.4825).abs() < 2e-5,
                "{text}"
            );
        }
        assert_eq!(parse("0 30 S 0 30 E"), Some(LatLon::new(-0.5, 0.5)));
    }

    #[test]
    fn doubtful_text_is_not_guessed_at() {
        for text in
            ["44,255, -71,48", "44 75 N 71 28 W", "44N 71S", "-44N 71W", "44.5 15 N 7 E", "19T", ""]
        {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_damaged_grid_is_refused_or_is_on_the_earth() {
        let mut dice = Seed(1).dice(DiceKey::of("coordinates"), "test", 0);
        let mut pick = |count: usize| (dice.uniform() * count as f64) as usize;
        let alphabet = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ .";
        for _ in 0..50_000 {
            let mut text = ["19TCK1617404508", "ZBB8997778040"][pick(2)].as_bytes().to_vec();
            for _ in 0..=pick(4) {
                text[pick(6)] = alphabet[pick(alphabet.len())];
            }
            text.resize(pick(30), b'7');
            if let Some(place) = mgrs::parse(str::from_utf8(&text).unwrap()) {
                assert!(place.lat_deg.abs() <= 90.0 && place.lon_deg.abs() <= 180.0);
            }
        }
    }
}
