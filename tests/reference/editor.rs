use crate::editing::{Editor, Plan};

#[test]
fn a_mission_built_in_the_editor_on_a_real_tile_is_won_by_the_agent() {
    Editor::build_save_and_win(&Plan {
        terrain: crate::data("reference/terrain/N44W072.hgt").to_str().unwrap(),
        road: [[44.27033, -71.53733], [44.269, -71.48333], [44.24917, -71.4395]],
        jtac: [44.255, -71.4825],
        flight: [44.42, -71.49],
    });
}
