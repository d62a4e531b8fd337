//! Declares the tables of `assets/models.toml`.

/// A struct for each table. A field with no type is an `f64`.
macro_rules! constants {
    (@type) => { f64 };
    (@type $kind:ty) => { $kind };
    ($($(#[$meta:meta])* $name:ident {
        $($(#[$about:meta])* $field:ident $(: $kind:ty)?),+ $(,)?
    })+) => {
        $($(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$about])* pub $field: constants!(@type $($kind)?)),+ })+
    };
}

pub(crate) use constants;
