//! Writes an observation's numbers, and on request their names, so that the two cannot disagree.

use std::fmt::Display;

use strum::VariantArray;

use crate::geo::Vec3;

/// No value is further than this from zero.
pub const LIMIT: f32 = 10.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    /// What a value of 1 stands for, in the unit of the name.
    pub scale: f64,
}

pub struct Sheet<'a> {
    values: &'a mut Vec<f32>,
    fields: Option<&'a mut Vec<Field>>,
    prefix: String,
    is_blank: bool,
}

impl<'a> Sheet<'a> {
    pub fn new(values: &'a mut Vec<f32>, fields: Option<&'a mut Vec<Field>>) -> Self {
        Self { values, fields, prefix: String::new(), is_blank: false }
    }

    /// Starts a group of fields, which are all zero if what they describe is not there.
    pub fn group(&mut self, name: impl Display, is_there: bool) {
        self.is_blank = !is_there;
        if self.fields.is_some() {
            self.prefix = name.to_string();
        }
    }

    #[inline]
    pub fn number(&mut self, name: impl Display, value: f64, scale: f64) {
        let scaled = ((value / scale) as f32).clamp(-LIMIT, LIMIT);
        self.values.push(if self.is_blank || scaled.is_nan() { 0.0 } else { scaled });
        if self.fields.is_some() {
            self.name(&name, scale);
        }
    }

    pub fn flag(&mut self, name: impl Display, holds: bool) {
        self.number(name, holds.into(), 1.0);
    }

    /// One flag for each that it could be.
    pub fn one_of<T: VariantArray + PartialEq + Display>(&mut self, name: &str, value: Option<T>) {
        for variant in T::VARIANTS {
            self.flag(format_args!("{name}.{variant}"), value.as_ref() == Some(variant));
        }
    }

    /// 1 at the time, falling to 0 over `fade_s`, and 0 if it never was.
    pub fn lately(&mut self, name: &str, ago_s: Option<f64>, fade_s: f64) {
        self.number(name, ago_s.map_or(0.0, |ago_s| (1.0 - ago_s / fade_s).max(0.0)), 1.0);
    }

    /// An offset that is given ahead, to the right and up.
    pub fn offset(&mut self, offset_m: Vec3, scale_m: f64) {
        self.number("ahead_m", offset_m.x, scale_m);
        self.number("right_m", offset_m.y, scale_m);
        self.number("up_m", offset_m.z, scale_m);
    }

    #[cold]
    fn name(&mut self, name: &dyn Display, scale: f64) {
        let name = format!("{}.{name}", self.prefix).replace('-', "_");
        self.fields.iter_mut().for_each(|fields| fields.push(Field { name: name.clone(), scale }));
    }
}
