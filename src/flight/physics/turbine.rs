//! A jet engine that behaves as JSBSim's turbine does once it is running.

use serde::Serialize;

use super::Signal as S;
use super::atmosphere::SEA_LEVEL_SLUG_FT3;
use super::management::{Management, Phase};
use crate::flight::program::Register;
use crate::geo::math::square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Afterburner {
    None,
    /// Fully lit in the last hundredth of the throttle's travel.
    AtFullThrottle,
    /// Rises from nothing at a throttle of 1 to full at 2.
    PastFullThrottle,
}

#[derive(Debug)]
pub struct Turbine {
    pub throttle: Register,
    pub feeds: Vec<usize>,
    pub afterburner: Afterburner,
    pub rated_dry_lbf: f64,
    pub rated_wet_lbf: f64,
    /// Fractions of the rated thrusts, at this speed and height.
    pub idle_fraction: Register,
    pub dry_fraction: Register,
    pub wet_fraction: Register,
    pub bleed: Register,
    /// Pounds of fuel an hour for each pound of thrust.
    pub dry_consumption: Register,
    pub wet_consumption: Register,
    /// Whether the dry consumption is a rating, to be corrected for temperature and power.
    pub rated_consumption: bool,
    pub idle_flow_pph: f64,
    pub bypass_ratio: f64,
    pub fan: Spool,
    pub core: Spool,
    pub location_in: [Register; 3],
    pub direction: [Register; 3],
    pub thrust_lbf: Register,
    pub flow_pph: Register,
    /// 1 until the fuel runs out.
    pub running: Register,
    pub management: Option<Box<Management>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Spool {
    pub percent: Register,
    pub idle_percent: f64,
    pub span_percent: f64,
    /// Percent a second, where the file gives its own.
    pub up_rate: Option<Register>,
    pub down_rate: Option<Register>,
    /// Otherwise, how much faster it slows than it gathers speed.
    pub down_factor: f64,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct TurbineState {
    pub lit: bool,
    /// Only a managed engine leaves `Running`.
    pub phase: Phase,
    /// Not yet taken from the tanks.
    pub burnt_lb: f64,
}

impl Spool {
    #[inline]
    fn fraction(&self, registers: &[f64]) -> f64 {
        (registers[self.percent] - self.idle_percent) / self.span_percent
    }

    #[inline(always)]
    fn seek(
        &self,
        r: &mut [f64],
        throttle: f64,
        step_s: f64,
        natural_rate: impl Fn(&[f64]) -> f64,
    ) {
        let (percent, target) = (r[self.percent], self.idle_percent + throttle * self.span_percent);
        if percent < target {
            let rate = self.up_rate.map_or_else(|| natural_rate(r), |rate| r[rate]);
            r[self.percent] = target.min(percent + rate * step_s);
        } else if percent > target {
            let natural_rate = || natural_rate(r) * self.down_factor;
            let rate = self.down_rate.map_or_else(natural_rate, |rate| r[rate]);
            r[self.percent] = target.max(percent - rate * step_s);
        }
    }
}

impl Turbine {
    /// Returns the thrust. A step of infinity gives the steady state.
    #[inline]
    pub fn run(&self, state: &mut TurbineState, r: &mut [f64], step_s: f64) -> f64 {
        if r[self.running] == 0.0 {
            return self.windmill(state, r, step_s);
        }
        self.burn(&self.fan, &self.core, state, r, step_s)
    }

    #[inline(always)]
    pub(super) fn burn(
        &self,
        fan: &Spool,
        core: &Spool,
        state: &mut TurbineState,
        r: &mut [f64],
        step_s: f64,
    ) -> f64 {
        let lever = r[self.throttle];
        let throttle = if lever > 1.0 { 1.0 } else { lever };
        let natural_rate = |r: &[f64]| {
            let lag = (0.9 - core.fraction(r)).max(0.0);
            let thinness = 1.0 - r[S::Density] / SEA_LEVEL_SLUG_FT3;
            90.0 / (self.bypass_ratio + 3.0) / (1.0 + 3.0 * lag * lag * lag + thinness).max(0.1)
        };
        fan.seek(r, throttle, step_s, natural_rate);
        core.seek(r, throttle, step_s, natural_rate);

        let power = core.fraction(r);
        let idle_lbf = self.rated_dry_lbf * r[self.idle_fraction];
        let mut thrust_lbf =
            idle_lbf + (self.rated_dry_lbf - idle_lbf) * r[self.dry_fraction] * power * power;
        if !state.lit || step_s.is_infinite() {
            let mut consumption = r[self.dry_consumption];
            if self.rated_consumption {
                consumption *= (r[S::Temperature] / 389.7).sqrt() * (0.84 + square(1.0 - power));
            }
            let flow_pph = follow(r[self.flow_pph], thrust_lbf * consumption, 1000.0, step_s);
            r[self.flow_pph] = flow_pph.max(self.idle_flow_pph);
            thrust_lbf *= 1.0 - r[self.bleed];
        }

        let reheat = match self.afterburner {
            Afterburner::None => 0.0,
            Afterburner::AtFullThrottle => f64::from(throttle > 0.99 && r[core.percent] > 97.0),
            Afterburner::PastFullThrottle => lever - throttle,
        };
        state.lit = reheat > 0.0;
        if state.lit {
            thrust_lbf +=
                (self.rated_wet_lbf * r[self.wet_fraction] - thrust_lbf) * reheat.min(1.0);
            let wanted_pph = thrust_lbf * r[self.wet_consumption];
            r[self.flow_pph] = follow(r[self.flow_pph], wanted_pph, 5000.0, step_s);
        }
        r[self.thrust_lbf] = thrust_lbf;
        thrust_lbf
    }

    #[cold]
    fn windmill(&self, state: &mut TurbineState, r: &mut [f64], step_s: f64) -> f64 {
        for (spool, psf_per_percent) in [(&self.fan, 10.0), (&self.core, 15.0)] {
            let driven = (r[S::DynamicPressure] / psf_per_percent).min(spool.idle_percent);
            r[spool.percent] += (driven - r[spool.percent]) * (0.5 * step_s).min(1.0);
        }
        (state.lit, r[self.flow_pph], r[self.thrust_lbf]) = (false, 0.0, 0.0);
        0.0
    }
}

/// Fuel flow changes at a limited rate, in pounds an hour each second.
#[inline]
fn follow(flow_pph: f64, wanted_pph: f64, rising_rate: f64, step_s: f64) -> f64 {
    const FALLING_RATE: f64 = 10_000.0;
    let (lowest, highest) = (flow_pph - FALLING_RATE * step_s, flow_pph + rising_rate * step_s);
    crate::flight::program::limit(wanted_pph, lowest, highest)
}
