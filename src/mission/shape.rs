//! The shape of a mission file as data, for the JSON Schema and the editor's forms.

use std::collections::BTreeMap;

use serde::de::{self, DeserializeOwned, IntoDeserializer};

pub struct Field {
    pub name: &'static str,
    pub about: &'static str,
    /// Empty if it has none that can be written down.
    pub default: &'static str,
    pub kind: Kind,
}

pub enum Kind {
    Number,
    Pair,
    Flag,
    Text,
    /// One string, or a list of them.
    Texts,
    Word(&'static [&'static str]),
    Position,
    Route,
    Table(Vec<Field>),
    /// A table whose keys are the user's names.
    Named(Box<Kind>),
    Models,
}

impl Kind {
    /// One of the words of an enum. Serde lists them when it meets one that is not among them.
    pub(super) fn word_of<T: DeserializeOwned>() -> Self {
        let refusal: Result<T, Expected> = T::deserialize("".into_deserializer());
        Self::Word(refusal.err().map_or(&[], |expected| expected.0))
    }

    /// The keys of this table, or of each of these named tables.
    pub fn fields(&self) -> &[Field] {
        use Kind::*;
        match self {
            Table(fields) => fields,
            Named(each) => each.fields(),
            Number | Pair | Flag | Text | Texts | Word(_) | Position | Route | Models => &[],
        }
    }
}

pub trait Typed {
    fn kind() -> Kind;
}

macro_rules! typed {
    ($($type:ty => $kind:ident),+) => {
        $(impl Typed for $type {
            fn kind() -> Kind {
                Kind::$kind
            }
        })+
    };
}

pub(super) use typed;

typed!(f64 => Number, Vec<f64> => Pair, bool => Flag, String => Text);

impl<T: Typed> Typed for BTreeMap<String, T> {
    fn kind() -> Kind {
        Kind::Named(Box::new(T::kind()))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("expected one of {0:?}")]
struct Expected(&'static [&'static str]);

impl de::Error for Expected {
    fn custom<T>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected)
    }
}
