//! A GeoTIFF's directory of keys, which says what its coordinates and heights are measured in.

const USER_DEFINED: u16 = 32767;
const IN_NUMBERS: u16 = 34736;
const IN_TEXT: u16 = 34737;
/// Of the whole system, of its projected part and of its geographic part.
pub const CITATIONS: [u16; 3] = [1026, 3073, 2049];
const ESRI_PREFIX: &str = "ESRI PE String = ";

pub struct GeoKeys {
    pub directory: Vec<u16>,
    pub numbers: Vec<f64>,
    pub text: Vec<u8>,
}

impl GeoKeys {
    /// Where its value is kept, how long it is, and the value or its offset.
    fn entry(&self, key: u16) -> Option<[u16; 3]> {
        let mut entries = self.directory.as_chunks::<4>().0.iter().skip(1);
        entries.find(|entry| entry[0] == key).map(|&[_, rest @ ..]| rest)
    }

    pub fn has(&self, key: u16) -> bool {
        self.entry(key).is_some()
    }

    pub fn code(&self, key: u16) -> Option<u16> {
        let [place, _, code] = self.entry(key)?;
        (place == 0 && code != 0 && code != USER_DEFINED).then_some(code)
    }

    pub fn numbers(&self, key: u16) -> Option<&[f64]> {
        let [_, length, start] = self.entry(key).filter(|it| it[0] == IN_NUMBERS)?.map(usize::from);
        self.numbers.get(start..start + length).filter(|all| all.iter().all(|it| it.is_finite()))
    }

    pub fn number(&self, key: u16) -> Option<f64> {
        self.numbers(key)?.first().copied()
    }

    pub fn words(&self, key: u16) -> Option<String> {
        let [_, length, start] = self.entry(key).filter(|it| it[0] == IN_TEXT)?.map(usize::from);
        let words =
            String::from_utf8_lossy(self.text.get(start..self.text.len().min(start + length))?);
        Some(words.trim_end_matches(['|', '\0']).replace(char::is_control, " "))
    }

    /// The well-known text that ArcGIS puts in a citation.
    pub fn esri_text(&self) -> Option<String> {
        let text = |key| Some(self.words(key)?.split_once(ESRI_PREFIX)?.1.to_string());
        CITATIONS.into_iter().find_map(text)
    }
}
