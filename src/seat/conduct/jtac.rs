//! `[jtac]` in `assets/models.toml`, which explains each figure.

use crate::seat::constants;

constants! {
    JtacConduct {
        thinking_period_s, in_sight_s, ask_again_s, silence_s, answer_s,
        queue: JtacQueue,
        talk_on: JtacTalkOn,
        targets: JtacTargets,
        control: JtacControl,
        danger_close: JtacDangerClose,
        assessing: JtacAssessing,
        marking: JtacMarking,
    }

    JtacTargets {
        corridor_m, planned_from_s, planned_until_s, unwise_m, force_radius_m, lone_m, same_wreck_m,
        same_wreck_error_factor, hiding_s, planned_margin_m, declined_s, longest_declined_s, peer_m,
        claim_again_s, claim_s, threat_m, priority_m, sky_grade,
    }

    JtacQueue { stack_m, same_hold_m, longest_wait_s, longest_turn_s, agreed_factor, unanswered_s }

    JtacTalkOn {
        retell_s, reach_m, found_m, same_m, missed_count: u32, counted_s, landform_spacing_m, landform_count: u16,
        relief_m, half_width_m, line_m, alike_m, doubt_m,
    }

    JtacControl {
        last_call_s, pointing_rad, window_s, window_margin_m, pass_overrun_s, commencing_s,
        run_and_fall_s,
    }

    JtacDangerClose { margin_m, same_troops_m, half_width_rad, accepted_s, refused_s, contact_s }

    JtacAssessing {
        looking_s, longest_fall_s, radius_m, pause_s, own_hit_m, early_s,
    }

    JtacMarking { longest_lasing_s, settling_s, shift_safe_s, smoke_lead_s, between_smokes_s }
}
