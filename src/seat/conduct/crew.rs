//! `[crew]` in `assets/models.toml`, which explains each figure.

use crate::seat::constants;

constants! {
    CrewConduct {
        thinking_period_s, painted_s,
        driving: CrewDriving,
        fleeing: CrewFleeing,
        refuge: CrewRefuge,
        detours: CrewDetours,
        streets: CrewStreets,
        scouting: CrewScouting,
    }

    CrewDriving {
        hurry_factor, catch_up_factor, slowest_flying_share, gap_closing_s, look_ahead_m,
        look_ahead_s, passed_m, passed_s, route_end_m, route_end_s, arrived_m, arrived_s, passing_m,
        passing_ahead_factor, keep_right_share, keeps_up_share, narrow_passed_s, narrow_look_s, bend_mps,
        bend_rad, braking_s, lane_m, squeeze_m, watched_m,
    }

    CrewFleeing { seen_s, off_road_m, backwards_mps }

    CrewRefuge {
        scatter_least_m, scatter_most_m, scatter_spread_rad, cover_sought_m: [f64; 3], look_again_m,
        steepest_grade, skyline_m: [f64; 3], better_grade, hull_m, deep_in_trees_m, beside_home_m,
    }

    CrewDetours {
        watched_m, stalled_s, stalled_m, again_m, beyond_m, furthest_m, cells_m: [f64; 2], road_m,
        wall_m,
    }

    CrewStreets { seen_m, look_again_m, planned_m, wall_m, open_factor, covered_m, street_m }

    CrewScouting {
        same_report_m, mover_report_s, in_sight_s, absent_s, fright_factor, cells_out: u16,
        hoped_reward, arrived_share, overdue_cells,
    }
}
