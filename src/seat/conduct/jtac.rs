//! `[jtac]` in `assets/models.toml`, which explains each figure.

use crate::seat::constants;

constants! {
    JtacConduct {
        thinking_period_s, in_sight_s, ask_again_s, silence_s,
        targets: JtacTargets,
        control: JtacControl,
        assessing: JtacAssessing,
        marking: JtacMarking,
    }

    JtacTargets {
        corridor_m, planned_from_s, planned_until_s, unwise_m, force_radius_m, lone_m, same_wreck_m,
        same_wreck_error_factor, hiding_s,
    }

    JtacControl {
        last_call_s, pointing_rad, window_s, window_margin_m, pass_overrun_s, run_and_fall_s,
    }

    JtacAssessing { looking_s, shortest_fall_s, longest_fall_s, radius_m }

    JtacMarking { longest_lasing_s, settling_s, shift_safe_s, smoke_lead_s, between_smokes_s }
}
