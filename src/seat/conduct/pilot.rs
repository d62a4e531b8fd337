//! `[pilot]` in `assets/models.toml`, which explains each figure.

use crate::seat::constants;

constants! {
    PilotConduct {
        thinking_period_s, contacts_weighed_per_s, longest_undecided_s,
        beliefs: PilotBeliefs,
        guesses: PilotGuesses,
        attention: PilotAttention,
        judgement: PilotJudgement,
        correlation: PilotCorrelation,
        procedure: PilotProcedure,
        calls: PilotCalls,
        team: PilotTeam,
        formation: PilotFormation,
        navigation: PilotNavigation,
        fuel: PilotFuel,
        traffic: PilotTraffic,
        floor: PilotFloor,
        pull_up: PilotPullUp,
        threats: PilotThreats,
        defence: PilotDefence,
        search: PilotSearch,
        approach: PilotApproach,
        pattern: PilotPattern,
        dive: PilotDive,
        attack: PilotAttack,
        lasing: PilotLasing,
        take_off: PilotTakeOff,
        runway: PilotRunway,
        joining: PilotJoining,
        landing: PilotLanding,
        go_around: PilotGoAround,
    }

    PilotBeliefs {
        mover_memory_s, told_error_m, same_thing_factor, same_friendlies_m, enemy_near_m,
        enemy_seen_s, wrong_target_s, refused_s, noise_share, smoothing_s,
    }

    PilotGuesses {
        lock_range_factor, launch_range_factor, receiver_error_rad, hour_error_rad,
        explained_range_factor, error_m, hearsay_s,
    }

    PilotAttention { glance_period_s, noise_period_s, in_view_s }

    PilotJudgement {
        briefed_m, briefed_each_m, agreed_m, cleared_factor, window_spare_s, relevant_m, found_m,
        hysteresis_m, fall_doubt_share, fall_spare_s, assessing_s, assessed_after_s, under_fire_s,
        asked_to_lase_s, unanswered_count: u32,
    }

    PilotCorrelation {
        landmark_m, landmark_seen_s, landmark_look_s, landform_visibility_factor, landform_height_m,
        talk_on_wait_s, unable_s, reckoned_s, fresh_s,
    }

    PilotProcedure {
        repeat_s, patience_share, ask_again_s, call_again_s, courtesy_s, position_report_s, pass_s,
        another_controller_s, out_of_touch_s, no_contact_s, masked_count: u32, closer_share,
        repeating_farewell_s, complete_pause_s,
    }

    PilotCalls { answer_s, run_in_s, run_in_ratio, invited_s, bid_rounding_s }

    PilotTeam {
        most_offers: u32, offer_again_s, shooter_silent_s, mate_known_s, clock_known_s, stack_m,
        block_m, cover_radius_m, ring_m, cover_s, cover_stacks, cloud_margin_m, below_share,
        ready_factor,
    }

    PilotFormation { behind_m, right_m, closing_s, overtaking_s, most_overtake_mps, far_ahead_m }

    PilotNavigation {
        hard_bank_rad, easy_bank_rad, turn_room_factor, hold_radius_m, orbit_gain, upset_bank_rad,
        upset_dive_rad,
    }

    PilotFuel { spare_s, last_try_factor, climbing_s_per_m, detour_s }

    PilotTraffic {
        in_sight_s, conflict_m, conflict_s, separation_m, lead_s, miss_m, miss_s, swerve_rad,
        level_m, northward_share,
    }

    PilotFloor {
        clearance_m, review_s, step_m, step_count: u32, climb_share, steepest_grade,
        easy_bank_below_m,
    }

    PilotPullUp {
        clearance_m, reaction_s, least_s, foreseen_seconds_count: u32, lift_share, limit_share,
        least_load_g, most_load_g, extra_climb_rad, steepest_climb_rad, planned_load_share,
        planned_climb_share, rolling_turn_share, could_lose_m, could_lose_diving_m, diving_share,
    }

    PilotThreats {
        path_margin_m, ceiling_margin_share, mast_m, doubt_divisor, look_ahead_s,
        present_track_weight, outward_rad,
    }

    PilotDefence {
        break_bank_rad, dash_factor, past_beam_rad, climb_from_guns_m, between_decoys_s,
        missile_seen_s, between_calls_s,
    }

    PilotSearch {
        dwell_s, peer_s, part_count: u32, part_turn_rad, cue_every_count: u32, narrow_from_m,
        medium_from_m, fresh_s, aim_tolerance_m,
    }

    PilotApproach {
        best_height_m, low_height_m, least_height_m, haze_height_factor, target_height_m, unscreened_share,
        below_cloud_m, least_below_cloud_m, final_s, foresight_s, heading_count: u32,
        limit_margin_rad, limit_margin_share, bomb_range_share, wind_share, turn_spare_rad,
        inside_turn_factor, inside_turn_s, sighted_before_share, sighted_until_factor, lased_s,
        wasted_pass_s, wasted_count: u32, bank_rad, load_share,
    }

    PilotPattern {
        review_s, patience_s, roll_out_rad, abandon_rad, shortest_run_s, last_call_s, late_s,
        closest_look_m, descent_grade, next_pass_s, usual_fall_s, solution_rad, same_target_m,
        stand_off_m, steady_s, committed_s, preference_s, preferred_rad,
    }

    PilotAttack {
        ask_wingman_s, call_in_s, ten_seconds_s, laser_on_s, repeat_in_s, repeat_ask_wingman_s,
        repeat_ten_seconds_s, window_wait_s, lined_up_rad, sweep_period_s, sweep_s, early_s,
        basket_share, unguided_early_s, coordinates_m,
    }

    PilotDive {
        gun_range_m, shallowest_rad, steepest_gun_rad, slowest_factor, push_mps2, lag_s, settling_s,
        established_share, lowest_share, trim_share, clearance_m, aiming_gain, bank_rad, load_g,
        gun_share, climb_grade,
        gun: DiveFigures,
        bomb: DiveFigures,
        pop_up: DiveFigures,
    }

    DiveFigures { angle_rad, height_m, least_m, tracking_s }

    PilotLasing {
        awaited_share,
        bank_rad, steer_beyond_m, steer_within_rad, shift_least_s, shift_most_s, shift_mps2,
        shift_radius_factor, shift_margin_m, before_impact_s, after_impact_s, deadeye_s, fresh_s,
    }

    PilotTakeOff {
        ahead_m, ahead_mps, listening_s, holding_m, landing_m, joining_m, lined_up_m, lined_up_rad,
        rotation_share, gust_factor, climb_rad, most_load_g, airborne_m, centring_m, most_bank_rad, gear_up_m,
        look_ahead_s, flaps_up_m, flaps_up_factor, departed_m, strayed_m,
    }

    PilotRunway {
        centring_m, steepest_intercept_rad, occupied_m, grounded_m, lowering_rad, lowering_load_g,
        nose_up_rad, leaning_rad, nose_up_mps, brake_share, hard_stop_mps2, taxi_below_mps, exit_ahead_m,
        exit_turn_m, taxi_mps, turning_mps, slowing_mps2, braking_mps, swing_m, swing_mps, parked_rad, taxi_gap_m, taxi_width_m,
    }

    PilotJoining {
        level_mps,
        descent_grade, slow_within_m, waiting_within_m, waiting_speed_factor, step_m, near_m,
        interval_s, early_s, descent_mps, speed_brake_m, gate_m, established_rad,
        established_height_m,
    }

    PilotLanding {
        centring_m, regaining_m, anticipation_s, steeper_rad, steepest_climb_rad, most_load_g,
        most_bank_rad, low_m, low_bank_rad, speed_brake_factor, steady_share, touchdown_mps,
        flare_lead_s, flare_s, nose_guard_m, nose_down_rad,
    }

    PilotGoAround {
        off_heading_rad, ground_until_m, ground_ahead_s, ground_clearance_m, deciding_m, off_line_m,
        off_line_grade, under_slope_m, under_slope_grade, sinking_mps, under_slope_s, sinking_factor, committed_m, bounce_m,
        spacing_m, along_share, funnel_m, funnel_height_m,
    }
}
