//! `[autopilot]` in `assets/models.toml`, which explains each figure.

use crate::seat::constants;

constants! {
    Tuning {
        fade_s, opening_bank_deg,
        envelope: AutopilotEnvelope,
        margins: AutopilotMargins,
        turning: AutopilotTurning,
        climbing: AutopilotClimbing,
        load: AutopilotLoad,
        pitch: AutopilotPitch,
        roll: AutopilotRoll,
        yaw: AutopilotYaw,
        wheels: AutopilotWheels,
        speed: AutopilotSpeed,
    }

    AutopilotEnvelope {
        stall_slope_share, limit_alpha_share, limit_alpha_rad, approach_alpha_share,
        approach_alpha_rad, cruise_factor, cruise_top_share, least_cruise_factor, top_speed_factor,
        heavy_lb, heavy_load_g, light_load_g, least_load_g, most_roll_rad_s, least_roll_rad_s2,
        most_roll_rad_s2, rolling_upset_g, least_stick_share, most_stick_share, most_speed_effect_g,
        most_pedal_s2,
    }

    AutopilotMargins {
        alpha_lead_s, tail_height_m, tail_spare_rad, slowest_factor, most_slowest_factor,
        speed_gain_per_s, dive_sine, climb_sine, low_m,
    }

    AutopilotTurning {
        gain_per_s, brisk_roll_rad_s, least_briskness_share, lift_share, limit_share, least_load_g,
        reversal_rad, committed_sine, orbit_bank_rad, orbit_gain_share, orbit_joining_s,
    }

    AutopilotClimbing {
        angle_gain_per_s, height_gain_per_s, steepest_descent_sine, steepest_climb_sine,
        least_climb_sine, sustained_share, round_out_mps2, speed_share, eased_descent_sine,
        overspeed_mps,
    }

    AutopilotLoad {
        gentle_pull_g, gentle_push_g, recovery_g, least_limit_g, push_share, inverted_rad,
        most_push_g, bank_lead_s, cosine_share, least_cosine, most_cosine, unheld_cosine,
    }

    AutopilotPitch {
        damping_per_s, stiffness_per_s2, onset_gain_per_s, onset_g_per_s, lag_s, trim_gain_per_s,
        trim_error_g, slow_g, brisk_g, slow_damping_per_s, slow_stiffness_per_s2,
        slow_trim_gain_per_s, gust_memory_s, gust_factor,
    }

    AutopilotRoll {
        damping_per_s, bank_gain_per_s, rate_gain_per_s, acceleration_factor, trim_gain_per_s,
        trim_error_rad_s, trim_share,
    }

    AutopilotYaw { damping_per_s, stiffness_per_s2, most_alpha_rad, align_m, align_factor }

    AutopilotWheels {
        rotation_speed_share, rotation_spare_rad, rotation_rad_s, take_off_above_m, nose_down_rad,
        trim_gain_per_s, level_stiffness_per_s2, level_damping_per_s, turn_mps2, turn_rad_s,
        heading_gain_per_s, steering_gain_s, steering_trim_gain, rolling_mps, skidding_mps,
        skid_gain_per_s,
    }

    AutopilotSpeed {
        gain_per_s, acceleration_gain_per_s, lever_per_s, slowest_factor, idle_above_mps,
        afterburner_deficit_mps, failing_g, failing_on_wheels_g, afterburner_above_mps,
    }
}
