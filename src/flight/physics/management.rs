//! What an aircraft's own systems can do to a turbine: cut it off, start it, stall it, seize it,
//! move its top speeds and inject water. Most aircraft do none of this, and pay nothing for it.

use serde::Serialize;

use super::Signal as S;
use super::turbine::{Spool, Turbine, TurbineState};
use crate::flight::program::{Register, limit};

/// A core that turns slower than this cannot light.
const LIGHTING_PERCENT: f64 = 15.0;
/// Enough of an airflow to start an engine without its starter.
const AIR_START_PSF: f64 = 30.0;

/// Of the throttle.
pub const STALL_CLEARS_BELOW: f64 = 0.01;

/// Pairs are for the fan and then the core.
#[derive(Debug)]
pub struct Management {
    pub cutoff: Register,
    pub starter: Register,
    /// 0 while a system says that the engine is not running.
    pub allowed: Register,
    pub seized: Register,
    pub stalled: Register,
    pub fuel_frozen: Register,
    /// What the top speeds gain, from the systems and from water.
    pub extra_percent: [Register; 2],
    /// The water's multiplier of thrust.
    pub boost: Register,
    /// What the systems read of `Phase::Running`.
    pub is_running: Register,
    pub ignition_percent: [f64; 2],
    pub cranking_percent_s: [f64; 2],
    pub starting_percent_s: [f64; 2],
    pub spin_down_s: [f64; 2],
    pub windmills: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Phase {
    #[default]
    Running,
    Off,
    Cranking,
    Starting,
    Stalled,
    Seized,
}

impl Management {
    /// As `Turbine::run`. Also returns the flow that is drawn from the tanks.
    #[cold]
    pub fn run(
        &self,
        turbine: &Turbine,
        state: &mut TurbineState,
        r: &mut [f64],
        step_s: f64,
    ) -> (f64, f64) {
        let phase = self.phase(turbine, state.phase, r, step_s);
        state.phase = match phase {
            Phase::Starting if r[turbine.core.percent] >= turbine.core.idle_percent => {
                Phase::Running
            }
            Phase::Stalled if r[turbine.throttle] < STALL_CLEARS_BELOW => Phase::Running,
            Phase::Running | Phase::Off | Phase::Cranking => phase,
            Phase::Starting | Phase::Stalled | Phase::Seized => phase,
        };
        r[self.is_running] = f64::from(matches!(state.phase, Phase::Running | Phase::Stalled));
        let mut thrust_lbf = 0.0;
        if phase == Phase::Running {
            let spools = [(&turbine.fan, 0), (&turbine.core, 1)].map(|(spool, index)| Spool {
                span_percent: spool.span_percent + r[self.extra_percent[index]],
                ..*spool
            });
            thrust_lbf = turbine.burn(&spools[0], &spools[1], state, r, step_s) * r[self.boost];
        } else {
            state.lit = false;
            self.coast(turbine, phase, r, step_s);
        }
        r[turbine.thrust_lbf] = thrust_lbf;
        (thrust_lbf, if r[self.fuel_frozen] == 0.0 { r[turbine.flow_pph] } else { 0.0 })
    }

    fn phase(&self, turbine: &Turbine, before: Phase, r: &[f64], step_s: f64) -> Phase {
        let [cutoff, starter, allowed, seized, stalled, fed] =
            [self.cutoff, self.starter, self.allowed, self.seized, self.stalled, turbine.running]
                .map(|flag| r[flag] != 0.0);
        let can_light = r[turbine.core.percent] > LIGHTING_PERCENT
            && (starter || r[S::DynamicPressure] > AIR_START_PSF);
        let burns = step_s.is_infinite() || matches!(before, Phase::Running | Phase::Stalled);
        if seized {
            Phase::Seized
        } else if stalled {
            Phase::Stalled
        } else if !fed {
            Phase::Off
        } else if cutoff {
            if starter && !burns { Phase::Cranking } else { Phase::Off }
        } else if burns && allowed {
            Phase::Running
        } else if can_light {
            Phase::Starting
        } else if starter {
            Phase::Cranking
        } else {
            Phase::Off
        }
    }

    /// The spools and the fuel flow of an engine that gives no thrust.
    fn coast(&self, turbine: &Turbine, phase: Phase, r: &mut [f64], step_s: f64) {
        let step_s = step_s.min(1e3);
        for (index, spool) in [&turbine.fan, &turbine.core].into_iter().enumerate() {
            let (now, blown) = (r[spool.percent], r[S::DynamicPressure] / [10.0, 15.0][index]);
            let slowing = now / self.spin_down_s[index];
            let (target, rising, falling) = match phase {
                Phase::Running | Phase::Off if self.windmills => (blown, now / 2.0 + 0.1, slowing),
                Phase::Running | Phase::Off => (0.0, 0.0, slowing),
                Phase::Cranking => {
                    (self.ignition_percent[index], self.cranking_percent_s[index], now / 2.0)
                }
                Phase::Starting => (spool.idle_percent, self.starting_percent_s[index], now / 2.0),
                Phase::Stalled => (blown, 0.0, now / 10.0),
                Phase::Seized => [(blown / 2.0, 0.0, now / 15.0), (0.0, 0.0, now / step_s)][index],
            };
            let is_lit_already = phase == Phase::Starting && now >= spool.idle_percent;
            if !is_lit_already {
                r[spool.percent] = limit(target, now - falling * step_s, now + rising * step_s);
            }
        }
        let core = &turbine.core;
        r[turbine.flow_pph] = match phase {
            Phase::Running | Phase::Off => (r[turbine.flow_pph] - 10_000.0 * step_s).max(0.0),
            Phase::Cranking => 0.0,
            Phase::Seized if r[self.cutoff] != 0.0 => 0.0,
            Phase::Starting => {
                turbine.idle_flow_pph * (r[core.percent] / core.idle_percent).min(1.0)
            }
            Phase::Stalled | Phase::Seized => turbine.idle_flow_pph,
        };
    }
}
