//! The words that one kind of agent's rules can use.

use std::fmt::{self, Debug};
use std::marker::PhantomData;

use serde::de::value::EnumAccessDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, EnumAccess, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer};
use strum::VariantNames;

use super::Phrase;

pub trait Vocabulary: Debug + Copy + PartialEq {
    /// The conditions on the agent's own situation.
    type Own: Term;
    type OfContact: Term;
    type Plan: DeserializeOwned + Copy + Debug;

    /// The roles that such an agent can have in its team.
    const ROLES: &'static [&'static str];

    fn plan_needs_a_contact(plan: &Self::Plan) -> bool;
}

/// An enum of conditions, which converts to its variant's name.
pub trait Term:
    DeserializeOwned + Debug + Copy + PartialEq + VariantNames + Into<&'static str>
{
    fn phrase(&self) -> Phrase;
}

/// A rules file names both kinds in one list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition<V: Vocabulary> {
    Own(V::Own),
    OfContact(V::OfContact),
}

impl<V: Vocabulary> Condition<V> {
    pub fn names() -> impl Iterator<Item = &'static str> {
        V::OfContact::VARIANTS.iter().chain(V::Own::VARIANTS).copied()
    }

    pub fn name(&self) -> &'static str {
        match *self {
            Self::Own(own) => own.into(),
            Self::OfContact(of_contact) => of_contact.into(),
        }
    }

    pub fn of_contact(&self) -> Option<V::OfContact> {
        match *self {
            Self::Own(_) => None,
            Self::OfContact(of_contact) => Some(of_contact),
        }
    }

    pub(super) fn phrase(&self) -> Phrase {
        match self {
            Self::Own(own) => own.phrase(),
            Self::OfContact(of_contact) => of_contact.phrase(),
        }
    }
}

/// An untagged enum would say only that nothing fits, and not which value is at fault.
impl<'de, V: Vocabulary> Deserialize<'de> for Condition<V> {
    fn deserialize<D: Deserializer<'de>>(written: D) -> Result<Self, D::Error> {
        written.deserialize_enum("condition", &[], EitherKind(PhantomData))
    }
}

struct EitherKind<V>(PhantomData<V>);

impl<'de, V: Vocabulary> Visitor<'de> for EitherKind<V> {
    type Value = Condition<V>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a condition")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, written: A) -> Result<Self::Value, A::Error> {
        let (name, values): (String, _) = written.variant()?;
        let again = EnumAccessDeserializer::new(Named { name: &name, values });
        if V::Own::VARIANTS.contains(&name.as_str()) {
            V::Own::deserialize(again).map(Condition::Own)
        } else if V::OfContact::VARIANTS.contains(&name.as_str()) {
            V::OfContact::deserialize(again).map(Condition::OfContact)
        } else {
            let known = Condition::<V>::names().collect::<Vec<_>>().join("`, `");
            Err(de::Error::custom(format!("unknown variant `{name}`, expected one of `{known}`")))
        }
    }
}

/// A variant whose name has already been read.
struct Named<'a, Values> {
    name: &'a str,
    values: Values,
}

impl<'de, Values: de::VariantAccess<'de>> EnumAccess<'de> for Named<'_, Values> {
    type Error = Values::Error;
    type Variant = Values;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Values), Self::Error> {
        Ok((seed.deserialize(self.name.into_deserializer())?, self.values))
    }
}
