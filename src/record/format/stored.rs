//! Conversions between the file's types and the program's.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::geo::{Vec2, Vec3};
use crate::seat::Name;

/// Why some part of a recording cannot be decoded.
#[derive(Clone, Debug, PartialEq)]
pub struct Unreadable(pub String);

pub type Read<T> = Result<T, Unreadable>;

impl Unreadable {
    pub fn because(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl<E: std::error::Error> From<E> for Unreadable {
    fn from(error: E) -> Self {
        Self::because(error)
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// A file's type that stands for the program's type `Live`.
pub trait Stored<Live>: Sized {
    fn store(live: &Live) -> Self;

    fn restore(self) -> Read<Live>;
}

/// Declares file types whose fields and variants have the names of a live type's, with the
/// conversions and both encodings. In JSON those names are the format, and in rows their order is.
/// If the live type renames one, follow it here with `#[serde(rename)]` giving the old name.
macro_rules! stored {
    () => {};
    ($(#[$about:meta])* struct $name:ident for $live:ty {
        $($(#[$field_about:meta])* $field:ident: $kind:ty),+ $(,)?
    } $($rest:tt)*) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $(#[$about])*
        pub struct $name { $($(#[$field_about])* $field: $kind),+ }

        const _: () = {
            use super::{Packed, Read, Reader, Stored, Writer};
            type Live = $live;

            impl Stored<Live> for $name {
                fn store(Live { $($field),+ }: &Live) -> Self {
                    Self { $($field: Stored::store($field)),+ }
                }

                fn restore(self) -> Read<Live> {
                    Ok(Live { $($field: self.$field.restore()?),+ })
                }
            }

            impl Packed for $name {
                fn pack(&self, out: &mut Writer) {
                    $(self.$field.pack(out);)+
                }

                fn unpack(from: &mut Reader) -> Read<Self> {
                    Ok(Self { $($field: from.take()?),+ })
                }
            }
        };

        stored! { $($rest)* }
    };
    ($(#[$about:meta])* enum $name:ident for $live:ty {
        $($(#[$variant_about:meta])* $variant:ident
            $(($($part:ident: $part_kind:ty),+))?
            $({ $($field:ident: $kind:ty),+ $(,)? })?
        ),+ $(,)?
    } $($rest:tt)*) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $(#[$about])*
        pub enum $name {
            $($(#[$variant_about])* $variant $(($($part_kind),+))? $({ $($field: $kind),+ })?),+
        }

        const _: () = {
            use super::{Packed, Read, Reader, Stored, Unreadable, Writer};
            type Live = $live;
            enum Code { $($variant),+ }

            impl Stored<Live> for $name {
                fn store(live: &Live) -> Self {
                    match live {
                        $(Live::$variant $(($($part),+))? $({ $($field),+ })? => Self::$variant
                            $(($(Stored::store($part)),+))?
                            $({ $($field: Stored::store($field)),+ })?),+
                    }
                }

                fn restore(self) -> Read<Live> {
                    Ok(match self {
                        $(Self::$variant $(($($part),+))? $({ $($field),+ })? => Live::$variant
                            $(($($part.restore()?),+))?
                            $({ $($field: $field.restore()?),+ })?),+
                    })
                }
            }

            impl Packed for $name {
                fn pack(&self, out: &mut Writer) {
                    match self {
                        $(Self::$variant $(($($part),+))? $({ $($field),+ })? => {
                            out.whole(Code::$variant as i32);
                            $($($part.pack(out);)+)?
                            $($($field.pack(out);)+)?
                        })+
                    }
                }

                fn unpack(from: &mut Reader) -> Read<Self> {
                    let code = from.whole()?;
                    $(if code == Code::$variant as i32 {
                        return Ok(Self::$variant
                            $(($(from.take::<$part_kind>()?),+))?
                            $({ $($field: from.take()?),+ })?);
                    })+
                    Err(Unreadable(format!("{code} is no known {}", stringify!($name))))
                }
            }
        };

        stored! { $($rest)* }
    };
}
pub(super) use stored;

/// For `#[serde(with = "Via::<File>")]`: a live value, spelt as the file type `File` spells it.
pub struct Via<File>(PhantomData<File>);

impl<File> Via<File> {
    pub fn serialize<Live, S: Serializer>(live: &Live, out: S) -> Result<S::Ok, S::Error>
    where
        File: Stored<Live> + Serialize,
    {
        File::store(live).serialize(out)
    }

    pub fn deserialize<'de, Live, D: Deserializer<'de>>(from: D) -> Result<Live, D::Error>
    where
        File: Stored<Live> + Deserialize<'de>,
    {
        File::deserialize(from)?.restore().map_err(D::Error::custom)
    }
}

macro_rules! as_it_is {
    ($($kind:ty),+) => {
        $(impl Stored<Self> for $kind {
            fn store(live: &Self) -> Self {
                Clone::clone(live)
            }

            fn restore(self) -> Read<Self> {
                Ok(self)
            }
        })+
    };
}
as_it_is!(bool, u8, u16, u32, i32, f32, f64, Name);

impl Stored<String> for Name {
    fn store(live: &String) -> Self {
        live.into()
    }

    fn restore(self) -> Read<String> {
        Ok(self.into())
    }
}

impl<File: Stored<Live>, Live> Stored<Option<Live>> for Option<File> {
    fn store(live: &Option<Live>) -> Self {
        live.as_ref().map(File::store)
    }

    fn restore(self) -> Read<Option<Live>> {
        self.map(File::restore).transpose()
    }
}

impl<File: Stored<Live>, Live> Stored<Box<Live>> for Box<File> {
    fn store(live: &Box<Live>) -> Self {
        Self::new(File::store(live))
    }

    fn restore(self) -> Read<Box<Live>> {
        File::restore(*self).map(Box::new)
    }
}

impl<File: Stored<Live>, Live> Stored<Vec<Live>> for Vec<File> {
    fn store(live: &Vec<Live>) -> Self {
        live.iter().map(File::store).collect()
    }

    fn restore(self) -> Read<Vec<Live>> {
        self.into_iter().map(File::restore).collect()
    }
}

impl<File: Stored<Live>, Live> Stored<Arc<[Live]>> for Vec<File> {
    fn store(live: &Arc<[Live]>) -> Self {
        live.iter().map(File::store).collect()
    }

    fn restore(self) -> Read<Arc<[Live]>> {
        self.into_iter().map(File::restore).collect()
    }
}

impl<File: Stored<Live>, Live, const N: usize> Stored<[Live; N]> for [File; N] {
    fn store(live: &[Live; N]) -> Self {
        live.each_ref().map(File::store)
    }

    fn restore(self) -> Read<[Live; N]> {
        all_read(self.map(File::restore))
    }
}

pub fn all_read<T, const N: usize>(each: [Read<T>; N]) -> Read<[T; N]> {
    match each.iter().find_map(|one| one.as_ref().err()) {
        Some(fault) => Err(fault.clone()),
        None => Ok(each.map(|one| one.expect("none of them failed"))),
    }
}

macro_rules! tuples {
    ($(($($place:tt $file:ident $live:ident),+))+) => {
        $(impl<$($file: Stored<$live>, $live),+> Stored<($($live),+)> for ($($file),+) {
            fn store(live: &($($live),+)) -> Self {
                ($($file::store(&live.$place)),+)
            }

            fn restore(self) -> Read<($($live),+)> {
                Ok(($(self.$place.restore()?),+))
            }
        })+
    };
}
tuples! { (0 A X, 1 B Y) (0 A X, 1 B Y, 2 C Z) }

macro_rules! vectors {
    ($($vector:ident $size:literal),+) => {
        $(impl<File: Stored<f64>> Stored<$vector> for [File; $size] {
            fn store(live: &$vector) -> Self {
                std::array::from_fn(|axis| File::store(&live[axis]))
            }

            fn restore(self) -> Read<$vector> {
                all_read(self.map(File::restore)).map($vector::from)
            }
        })+
    };
}
vectors!(Vec2 2, Vec3 3);
