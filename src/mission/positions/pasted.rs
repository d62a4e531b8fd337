//! Positions as they are pasted from other programs, in any country's punctuation.

use super::labels::{self, Reading};
use super::plain::{self, FORMS};
use crate::geo::LatLon;

/// Longer text is prose, and trying every label in it would be slow.
const LONGEST_CHARACTERS: usize = 200;
const HEMISPHERES: [char; 4] = ['N', 'S', 'E', 'W'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// It is in no known form.
    Unknown,
    CommaBeforeMinutes,
    CommasAmongNumbers,
    ThirdNumber,
    DashOrMinus,
    SignAndHemisphere,
    EastOrWest,
    Axes,
    Datum,
}

impl Doubt {
    /// What is said of the text, and the way out.
    pub fn explained(self) -> (&'static str, &'static str) {
        match self {
            Self::Unknown => ("is not coordinates", FORMS),
            Self::CommaBeforeMinutes => (
                "is ambiguous: its commas may mark decimals, or part degrees from minutes",
                "use decimal points, as in 44.25N, or mark the minutes, as in 44°25'N",
            ),
            Self::CommasAmongNumbers => (
                "is ambiguous: its commas may mark decimals, or part the numbers",
                "use decimal points, as in \"44.255, -71.48\"",
            ),
            Self::ThirdNumber => (
                "is ambiguous: with a third number, latitude or longitude may come first",
                "leave out the height, and write latitude first",
            ),
            Self::DashOrMinus => (
                "is ambiguous: its dash may part the numbers, or be a minus sign",
                "put a comma between the numbers, and a minus sign against its digits",
            ),
            Self::SignAndHemisphere => (
                "is ambiguous: it has both a minus sign and a hemisphere",
                "write either -71.48 or 71.48W",
            ),
            Self::EastOrWest => {
                ("is ambiguous: O is east in some languages and west in others", "write E or W")
            }
            Self::Axes => (
                "is ambiguous: programs differ on whether such a pair has latitude or longitude first",
                "name them, as in \"Lat: 44.255 Lon: -71.48\"",
            ),
            Self::Datum => ("is on another datum than WGS 84", "convert it to WGS 84"),
        }
    }
}

/// The result may still be off the Earth.
pub fn read(text: &str) -> Result<LatLon, Doubt> {
    if text.chars().nth(LONGEST_CHARACTERS).is_some() {
        return Err(Doubt::Unknown);
    }
    let text = in_plain_marks(text);
    if labels::names_another_datum(&text) {
        return Err(Doubt::Datum);
    }
    let is_order_in_doubt = labels::leaves_order_in_doubt(&text);
    let in_order = |place| if is_order_in_doubt { Err(Doubt::Axes) } else { Ok(place) };
    let outcomes = labels::readings(&text).into_iter().map(|reading| {
        let text = trimmed(&reading.text);
        match has_hemispheres(text) {
            true => with_hemispheres(text, &reading),
            false => grid(text).map_or_else(|| signed(text, &reading).and_then(in_order), Ok),
        }
    });
    let outcomes: Vec<_> = outcomes.filter(|outcome| *outcome != Err(Doubt::Unknown)).collect();
    // What looked like a third number may have been the end of the label.
    let is_count =
        |it: &&Result<_, _>| matches!(it, Err(Doubt::ThirdNumber | Doubt::CommasAmongNumbers));
    let unread = Err(if is_order_in_doubt { Doubt::Axes } else { Doubt::Unknown });
    *outcomes.iter().find(|it| !is_count(it)).or(outcomes.first()).unwrap_or(&unread)
}

/// In capitals, with one character for each kind of mark.
fn in_plain_marks(text: &str) -> String {
    let mark = |written: char| match written {
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' => Some('-'),
        '‘' | '’' | '′' | '´' | '`' | 'ʹ' | 'ʼ' => Some('\''),
        '“' | '”' | '„' | '″' | 'ʺ' => Some('"'),
        'º' | '˚' | '⁰' => Some('°'),
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => None,
        '\u{feff}' => None,
        // The full-width forms of ASCII.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(written) - 0xfee0),
        _ => Some(if written.is_whitespace() { ' ' } else { written }),
    };
    text.chars().filter_map(mark).collect::<String>().to_uppercase()
}

fn trimmed(text: &str) -> &str {
    let wraps = |mark: char| " ()[]{}<>\"',;".contains(mark);
    text.trim_start_matches(wraps).trim_end_matches(|mark| wraps(mark) || "./".contains(mark))
}

fn grid(text: &str) -> Option<LatLon> {
    let has_square = text.chars().filter(char::is_ascii_alphabetic).count() >= 3;
    plain::parse(&text.replace('-', " ")).filter(|_| has_square)
}

/// Two letters that stand alone. An `E` in a number is not one, and a grid has more.
fn has_hemispheres(text: &str) -> bool {
    let letters: Vec<char> = text.chars().filter(|it| it.is_alphabetic()).collect();
    let is_pair = |one: char, other: char| "NS".contains(one) && "EWO".contains(other);
    matches!(letters[..], [one, other] if is_pair(one, other) || is_pair(other, one))
}

fn with_hemispheres(text: &str, reading: &Reading) -> Result<LatLon, Doubt> {
    let is_letter = |mark: char| HEMISPHERES.contains(&mark) || mark == 'O';
    let letters: Vec<&str> = text.matches(is_letter).collect();
    let angles = match text.split(is_letter).collect::<Vec<_>>()[..] {
        ["", first, second] | [first, second, ""] => [first, second],
        _ => return Err(Doubt::Unknown),
    };
    // Only in `44N-71W` does a dash against a number part the angles.
    let parts_them = !text.starts_with(is_letter) && angles[1].starts_with('-');
    let is_signed = |angle: &str| {
        let rest = angle.trim_start_matches([' ', ',', ';', '/', ':']).strip_prefix('-');
        rest.is_some_and(|rest| !rest.starts_with(' '))
    };
    let has_sign = is_signed(angles[0]) || is_signed(angles[1]) && !parts_them;
    let angles = angles.map(|it| it.trim_matches([' ', ',', ';', '/', '|', ':', '-', '+']));
    if reading.may_hold_label && !text.starts_with(is_letter) && !are_alike(angles) {
        return Err(Doubt::Unknown);
    }
    let commas = angles.map(comma_in);
    let [first, second] = [0, 1].map(|index| match commas[index] {
        Comma::Decimal | Comma::Doubtful => pointed(angles[index]),
        Comma::None => angles[index].to_string(),
    });
    let written = format!("{first}{} {second}{}", letters[0], letters[1]);
    let place = plain::parse(&written.replace('-', " ").replace('O', "E"));
    let place = place.ok_or(Doubt::Unknown)?;
    if has_sign {
        Err(Doubt::SignAndHemisphere)
    } else if letters.contains(&"O") {
        Err(Doubt::EastOrWest)
    } else if commas.contains(&Comma::Doubtful) && !commas.contains(&Comma::Decimal) {
        Err(Doubt::CommaBeforeMinutes)
    } else {
        Ok(place)
    }
}

/// Whether the first number is surely degrees: both angles mark theirs, or have as many parts.
fn are_alike(angles: [&str; 2]) -> bool {
    let parts = |text: &str| {
        let words = text.split(|mark: char| !mark.is_ascii_digit() && !".,".contains(mark));
        words.filter(|word| word.contains(|mark: char| mark.is_ascii_digit())).count()
    };
    match angles.map(|angle| angle.split_once('°').map(|(degrees, _)| parts(degrees))) {
        [None, None] => parts(angles[0]) == parts(angles[1]) && !angles[0].contains(": "),
        marked => marked.iter().zip(angles).all(|(it, angle)| it.unwrap_or(parts(angle)) == 1),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Comma {
    /// Any that there are part degrees, minutes and seconds, as in a photograph's `44,15.3N`.
    None,
    Decimal,
    Doubtful,
}

fn comma_in(angle: &str) -> Comma {
    let [at] = tight_commas(angle)[..] else { return Comma::None };
    let (whole, rest) = (&angle[..at], &angle[at + 1..]);
    let fraction = rest.trim_end_matches([' ', '°', '\'', '"']);
    if angle.contains('.') || !is_digits(fraction) {
        return Comma::None;
    }
    let is_bare = is_digits(whole) && whole.len() <= 3 && !rest.contains('°');
    let could_be_minutes = fraction.len() <= 2 && matches!(fraction.parse(), Ok(1..60_u8));
    if is_bare && could_be_minutes { Comma::Doubtful } else { Comma::Decimal }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Those with a digit on each side.
fn tight_commas(text: &str) -> Vec<usize> {
    let is_tight = |(_, [before, mark, after]): &(usize, &[u8; 3])| {
        *mark == b',' && before.is_ascii_digit() && after.is_ascii_digit()
    };
    text.as_bytes().array_windows().enumerate().filter(is_tight).map(|(at, _)| at + 1).collect()
}

fn pointed(angle: &str) -> String {
    angle.replace(',', ".")
}

/// Two angles with signs, in degrees or in degrees and minutes.
fn signed(text: &str, reading: &Reading) -> Result<LatLon, Doubt> {
    let place = match plain::parse(text) {
        Some(place) => place,
        None => {
            let halves = halves(text).filter(|&halves| are_alike(halves));
            match halves.map(|halves| halves.map(signed_angle)) {
                Some([Some(first), Some(second)]) => LatLon::new(first, second),
                Some(_) | None => return Err(doubt(text)),
            }
        }
    };
    Ok(if reading.is_longitude_first { LatLon::new(place.lon_deg, place.lat_deg) } else { place })
}

fn halves(text: &str) -> Option<[&str; 2]> {
    let at = |at: usize| [&text[..at], &text[at..]];
    let only = |found: Vec<usize>| Some(at(*found.first().filter(|_| found.len() == 1)?));
    let places = |marks: &[char]| Vec::from_iter(text.match_indices(marks).map(|(at, _)| at));
    let (tight, spaces) = (tight_commas(text), places(&[' ']));
    let loose = places(&[',']).into_iter().filter(|at| !tight.contains(at)).collect();
    let signs = places(&['-', '+']).into_iter().filter(|&at| at > 0);
    // `+44.255-071.48` is ISO 6709.
    let signs = signs.filter(|&at| text[..at].ends_with(' ') || text.starts_with(['+', '-']));
    let second_degrees = || {
        let &[_, second] = &places(&['°'])[..] else { return None };
        text[..second]
            .rfind([' ', '\'', '"', '°'])
            .map(|mark| at(text.ceil_char_boundary(mark + 1)))
    };
    let words = Vec::from_iter(spaces.into_iter().filter(|&at| !text[..at].ends_with(' ')));
    let middle = |marks: &[usize]| (marks.len() % 2 == 1).then(|| at(marks[marks.len() / 2]));
    only(places(&[';', '/', '|']))
        .or_else(|| only(loose))
        .or_else(|| only(signs.collect()))
        .or_else(second_degrees)
        .or_else(|| only(words.clone()))
        .or_else(|| middle(&tight).filter(|_| words.is_empty() || text.contains('.')))
        .or_else(|| middle(&words).filter(|_| !text.contains('°')))
}

fn signed_angle(text: &str) -> Option<f64> {
    let text = text.trim_matches([' ', ',', ';', '/', '|']);
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let commas = digits.matches(',').count();
    let is_plain = digits.starts_with(|first: char| first.is_ascii_digit())
        && !digits.contains(char::is_alphabetic)
        && commas == tight_commas(digits).len()
        && commas + digits.matches('.').count() <= 1;
    // Without a hemisphere, nothing says how many of a run of digits are the degrees.
    let is_degrees = digits.find(|mark: char| !mark.is_ascii_digit()).unwrap_or(digits.len()) <= 3;
    let side = if text.starts_with('-') { 'W' } else { 'E' };
    let place = plain::parse(&format!("0N {}{side}", pointed(digits)))?;
    (is_plain && is_degrees).then_some(place.lon_deg)
}

/// Why numbers that could not be read as two angles are in doubt.
fn doubt(text: &str) -> Doubt {
    let numbers = |marks: &[char]| {
        let words = text.split(marks).filter(|word| !word.is_empty());
        let read: Option<Vec<f64>> = words.map(|word| word.parse().ok()).collect();
        read.map_or(0, |numbers| numbers.len())
    };
    let has_two_numbers = || {
        let words = text.split([' ', '-', '°']).map(|word| word.trim_matches(','));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        words.len() == 2 && words.iter().all(|word| pointed(word).parse::<f64>().is_ok())
    };
    match numbers(&[' ', ',', ';']) {
        3.. if !text.contains('.') && !tight_commas(text).is_empty() => Doubt::CommasAmongNumbers,
        3 => Doubt::ThirdNumber,
        _ if text.contains('-') && has_two_numbers() => Doubt::DashOrMinus,
        _ => Doubt::Unknown,
    }
}
