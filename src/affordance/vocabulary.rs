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
    /// The conditions on a contact that it has in common with other kinds of agent.
    type Shared: Term;
    /// The orders in which a rule can put contacts.
    type Rank: DeserializeOwned + Copy + Debug;
    type Plan: DeserializeOwned + Copy + Debug;
    type Parameters: Parameters;

    /// The name and text of each rules file that another can extend.
    const BUNDLED: &'static [(&'static str, &'static str)] = &[];

    /// The roles that such an agent can have in its team.
    const ROLES: &'static [&'static str];

    fn plan_needs_a_contact(plan: &Self::Plan) -> bool;
}

/// An enum of conditions, which converts to its variant's name.
pub trait Term:
    DeserializeOwned + Debug + Copy + PartialEq + VariantNames + Into<&'static str>
{
    fn phrase(&self) -> Phrase;

    /// Whether the two can never hold together.
    fn excludes(&self, _other: &Self) -> bool {
        false
    }
}

/// Figures and choices for an agent's plans, any of which may be left out.
pub trait Parameters: DeserializeOwned + Copy + Debug + Default {
    /// With `base` filling in what it leaves out.
    fn over(self, base: Self) -> Self;

    /// The cause and the remedy of each.
    fn faults(&self) -> Vec<[String; 2]>;
}

/// For a kind of word that an agent does not have.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, strum::IntoStaticStr, VariantNames)]
pub enum NoWords {}

impl Term for NoWords {
    fn phrase(&self) -> Phrase {
        match *self {}
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoParameters {}

impl Parameters for NoParameters {
    fn over(self, _: Self) -> Self {
        self
    }

    fn faults(&self) -> Vec<[String; 2]> {
        Vec::new()
    }
}

/// A rules file names all three kinds in one list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition<V: Vocabulary> {
    Own(V::Own),
    OfContact(V::OfContact),
    Shared(V::Shared),
}

impl<V: Vocabulary> Condition<V> {
    pub fn names() -> impl Iterator<Item = &'static str> {
        V::Shared::VARIANTS.iter().chain(V::OfContact::VARIANTS).chain(V::Own::VARIANTS).copied()
    }

    pub fn name(&self) -> &'static str {
        match *self {
            Self::Own(own) => own.into(),
            Self::OfContact(of_contact) => of_contact.into(),
            Self::Shared(shared) => shared.into(),
        }
    }

    pub fn of_contact(&self) -> Option<V::OfContact> {
        match *self {
            Self::Own(_) | Self::Shared(_) => None,
            Self::OfContact(of_contact) => Some(of_contact),
        }
    }

    pub(super) fn needs_a_contact(&self) -> bool {
        !matches!(self, Self::Own(_))
    }

    pub(super) fn phrase(&self) -> Phrase {
        match self {
            Self::Own(own) => own.phrase(),
            Self::OfContact(of_contact) => of_contact.phrase(),
            Self::Shared(shared) => shared.phrase(),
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
        } else if V::Shared::VARIANTS.contains(&name.as_str()) {
            V::Shared::deserialize(again).map(Condition::Shared)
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
