use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use talkon::geo::LatLon;
use talkon::mission;
use talkon::terrain::land::Cover;
use tempfile::TempDir;

use crate::editing::{Editor, Plan, button};

const CTRL: Modifiers = Modifiers::COMMAND;
const ANVIL: [f64; 2] = [43.04248, -32.95934];
const CONVOY: &str = include_str!("../../../missions/convoy.toml");

fn opened(text: &str) -> (Editor, PathBuf, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.toml");
    fs::write(&path, text).unwrap();
    (Editor::open(&path), path, folder)
}

fn text(editor: &mut Editor) -> String {
    editor.shell.editor().unwrap().text().to_string()
}

fn drag(editor: &mut Editor, place: [f64; 2], by: egui::Vec2) {
    let from = editor.on_map(place);
    let moves = [0.5, 1.0].map(|share| Event::PointerMoved(from + by * share));
    for event in [Event::PointerMoved(from), button(from, true)].into_iter().chain(moves) {
        editor.window.frame(&mut editor.shell, 0.01, vec![event]);
    }
    editor.send(vec![button(from + by, false)]);
}

#[test]
fn a_mission_built_from_an_empty_map_is_won_by_the_agent() {
    Editor::build_save_and_win(&Plan {
        terrain: "highlands",
        road: [[43.04293, -33.02549], [43.03477, -32.96804], [43.00908, -32.92843]],
        jtac: ANVIL,
        flight: [42.88, -32.98],
    });
}

#[test]
fn every_bundled_mission_survives_a_change_and_its_reverse_byte_for_byte() {
    for (name, bundled) in mission::BUNDLED {
        let (mut editor, path, _folder) = opened(bundled);
        let title = mission::load(name, &[]).unwrap().setup.title.clone();
        for (title, is_original) in [("Changed", false), (title.as_str(), true)] {
            editor.fill("Title", title);
            editor.press(CTRL, Key::S);
            assert_eq!(fs::read_to_string(&path).unwrap() == *bundled, is_original, "{name}");
        }
    }
}

#[test]
fn an_edit_keeps_comments_order_line_ends_and_the_byte_order_mark() {
    let commented = CONVOY.replace("control_type = 2", "# Agreed.\ncontrol_type = 2 # Not 3.");
    let original = format!("\u{feff}# Mine.\n{commented}").replace('\n', "\r\n");
    let (mut editor, path, folder) = opened(&original);
    editor.click_map(ANVIL);
    editor.fill("Control type", "1");
    editor.click("Save");
    assert_eq!(fs::read_to_string(&path).unwrap(), original.replace("type = 2", "type = 1"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    editor.click("Anvil");
    editor.type_over("金床");
    let renamed = text(&mut editor);
    assert!(
        renamed.contains("controller = \"金床\"\nhold = \"Juno\"\n\n[jtacs.\"金床\"]"),
        "{renamed}"
    );
}

#[test]
fn a_scout_and_a_jtac_follow_the_renaming_of_whom_they_name() {
    let (mut editor, _, _folder) = opened(include_str!("../../../missions/on-call.toml"));
    for (old, new, key) in [("Overlord", "Magic", "reports_to"), ("Raiders", "Bandits", "target")] {
        editor.click(old);
        editor.click(old);
        editor.type_over(new);
        assert!(text(&mut editor).contains(&format!("{key} = \"{new}\"")), "{key}");
    }
}

const REFERENCES: &str = r#"terrain = "highlands"
[jtacs.Anvil]
side = "blue"
at = [43.04248, -32.95934]
[groups.Ferry]
side = "blue"
units = ["apc"]
route = [[43.04293, -33.02549], [43.03477, -32.96804]]
speed_kmh = 18
[groups.Bravo]
side = "blue"
units = ["rifleman", "rifleman"]
rides = "Ferry"
supported_by = "Anvil"
[objective]
protect = ["Ferry", "Bravo"]
[objectives.Second]
arrive = "Ferry"
by_s = 900
[triggers.Turn]
time_s = 60
add = ["Ferry"]
reroute = "Ferry"
route = [[43.04293, -33.02549], [43.00908, -32.92843]]
say = "the bridge is down"
from = "Anvil"
"#;

#[test]
fn aims_troops_and_triggers_follow_a_renaming() {
    for (old, new) in [("Ferry", "Barge"), ("Anvil", "Forge")] {
        let (mut editor, _, _folder) = opened(REFERENCES);
        editor.click(old);
        editor.click(old);
        editor.type_over(new);
        assert_eq!(text(&mut editor), REFERENCES.replace(old, new));
    }
}

#[test]
fn a_deletion_takes_with_it_every_reference_and_an_objective_with_no_group_left() {
    let (mut editor, _, _folder) = opened(REFERENCES);
    for name in ["Ferry", "Anvil"] {
        editor.click(name);
        editor.press(Modifiers::NONE, Key::Delete);
    }
    let left = r#"terrain = "highlands"
[groups.Bravo]
side = "blue"
units = ["rifleman", "rifleman"]
[objective]
protect = ["Bravo"]
[triggers.Turn]
time_s = 60
say = "the bridge is down"
"#;
    assert_eq!(text(&mut editor), left);
}

#[test]
fn a_drag_a_copy_and_a_deletion_are_each_one_step_of_history() {
    let (mut editor, _, _folder) = opened(CONVOY);
    let mut history = vec![text(&mut editor)];
    drag(&mut editor, ANVIL, vec2(0.0, -30.0));
    history.push(text(&mut editor));
    editor.press(CTRL, Key::D);
    history.push(text(&mut editor));
    assert!(!history[1].contains("43.04248") && history[2].contains("[jtacs.Anvil-2]"));
    editor.press(Modifiers::NONE, Key::Delete);
    assert_eq!(text(&mut editor), history[1]);
    for earlier in history.iter().rev() {
        editor.click("Undo");
        assert_eq!(text(&mut editor), *earlier);
    }
    editor.press(CTRL, Key::Y);
    assert_eq!(text(&mut editor), history[1]);
}

#[test]
fn problems_are_listed_as_they_are_made_and_what_a_jtac_sees_is_shaded() {
    let (mut editor, _, _folder) = opened(CONVOY);
    let violet = |editor: &Editor| {
        let image = editor.window.image().unwrap();
        let pixels = (220..900).flat_map(|x| (60..600).map(move |y| (x, y)));
        pixels.map(|(x, y)| image.pixel(x, y)).filter(|it| it[2] > it[1].saturating_add(40)).count()
    };
    let before = violet(&editor);
    editor.click_map(ANVIL);
    assert!(violet(&editor) > before + 1_000);
    editor.click("Talon");
    editor.fill("Altitude", "10");
    editor.find("flights.Talon.altitude_ft: 10 ft is below the ground");
    editor.click("Undo");
    editor.find("Ready to fly");
    editor.click("3D");
    assert!(editor.window.triangles() > 10_000);
}

#[test]
fn unsaved_work_outlives_a_crash_and_is_never_dropped_without_asking() {
    let (mut editor, path, folder) = opened(CONVOY);
    editor.fill("Duration", "1234");
    drop(editor);
    assert_eq!(fs::read_to_string(&path).unwrap(), CONVOY);

    let mut editor = Editor::open(&path);
    editor.click("Restore them");
    for answer in ["Cancel", "Keep them"] {
        editor.shell.quit();
        editor.send(Vec::new());
        assert!(!editor.shell.wants_to_quit());
        fs::write(&path, "# Someone else's.").unwrap();
        editor.click(answer);
    }
    editor.find("Another program has changed");
    editor.click("Replace it");
    assert!(editor.shell.wants_to_quit());
    assert_eq!(fs::read_to_string(&path).unwrap(), CONVOY.replace("= 2100", "= 1234"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn saving_in_another_folder_keeps_the_mission_s_files_in_reach() {
    let (mut editor, _, folder) = opened("terrain = \"N44E010.hgt\"\n");
    fs::write(folder.path().join("N44E010.hgt"), vec![1; 2 * 1201 * 1201]).unwrap();
    fs::create_dir(folder.path().join("inner")).unwrap();
    editor.click("Save as");
    editor.type_over("inner/copy");
    let saved = fs::read_to_string(folder.path().join("inner/copy.toml")).unwrap();
    assert_eq!(saved, "terrain = \"../N44E010.hgt\"\n");
}

#[test]
fn every_kind_of_part_can_be_placed_and_a_route_drawn_and_reshaped() {
    let (mut editor, path, _folder) = opened("terrain = \"highlands\"\n");
    let tools = ["Flight", "JTAC", "Threat", "Civilians", "No-strike", "Point", "Runway", "Agency"];
    for (index, tool) in tools.into_iter().chain(["Group"]).enumerate() {
        editor.click(tool);
        editor.click_map([42.8 + 0.025 * index as f64, -33.0]);
    }
    editor.click("Draw");
    editor.click_map([43.0, -32.9]);
    editor.click_map([43.1, -32.9]);
    editor.press(Modifiers::NONE, Key::Escape);
    drag(&mut editor, [43.1, -32.9], vec2(-40.0, 0.0));
    editor.click("Trigger");
    editor.click_map([42.9, -32.9]);
    editor.find("triggers.Tripwire: it does nothing");
    editor.fill("Start", "Ironwood");
    editor.press(CTRL, Key::S);

    let setup = mission::load(path.to_str().unwrap(), &[]).unwrap().setup;
    let brief = &setup.actors[0].brief;
    assert_eq!((setup.actors.len(), setup.runways.len(), setup.waiting.len()), (11, 1, 1));
    assert_eq!((brief.points.len(), brief.no_strike.len()), (1, 1));
    let road_m = &setup.roads_m[0];
    assert!(road_m.len() == 3 && road_m[2].x < road_m[1].x - 3_000.0, "{road_m:?}");
}

#[test]
fn twenty_runs_show_their_outcomes_and_one_is_watched_as_it_was_run() {
    let brief = CONVOY.replace("= 2100", "= 5") + "\n[objectives.Spare]\nprotect = \"Village\"\n";
    let (mut editor, _, _folder) = opened(&brief);
    editor.click("Run 20 times");
    while editor.window.find("Running").is_some() {
        editor.send(Vec::new());
    }
    editor.find("Finished: 0 of 20 won");
    editor.find("Destroy 3 of Ironwood: met in 0 of 20");
    editor.find("Lose none of Village: met in 20 of 20");
    editor.find("Mean losses: 0.0 hostile");

    editor.fill("Duration", "-1");
    editor.find("before the last change");
    let (_, headline) = editor.window.texts().find(|(it, _)| it.starts_with("Finished")).unwrap();
    editor.click_at(headline.left_bottom() + vec2(7.0 + 6.0 * 16.0, 18.0));
    let run = editor.shell.session().unwrap().run();
    assert_eq!((run.seed().0, run.setup().duration.seconds()), (7, 5.0));
    fs::remove_dir_all(editor.shell.close().remove(0).folder).unwrap();
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_file(editor: &mut Editor, path: PathBuf) {
    editor.window.dropped_files.push(Arc::new(Dropped(path)));
    editor.send(Vec::new());
}

fn road_m(editor: &mut Editor, path: &Path) -> Vec<talkon::geo::Vec2> {
    editor.press(CTRL, Key::S);
    mission::load(path.to_str().unwrap(), &[]).unwrap().setup.roads_m[0].clone()
}

#[test]
fn a_route_file_is_dropped_or_imported_and_comes_into_view() {
    let (mut editor, path, folder) = opened(CONVOY);
    let line = |name, points| {
        format!(
            "<trk><name>{name}</name><trkseg><trkpt lat='43.2' lon='-33.2'/>{points}</trkseg></trk>"
        )
    };
    let short = line("Short", "<trkpt lat='43.2' lon='-33.1'/>");
    let long = line("Long", "<trkpt lat='43.1' lon='-33.2'/><trkpt lat='43.1' lon='-33.1'/>");
    fs::write(folder.path().join("one.gpx"), format!("<gpx>{short}</gpx>")).unwrap();
    fs::write(folder.path().join("two.gpx"), format!("<gpx>{short}{long}</gpx>")).unwrap();

    drop_file(&mut editor, folder.path().join("one.gpx"));
    editor.find("Choose the group");
    editor.click("OK");
    editor.click("Ironwood");
    drop_file(&mut editor, folder.path().join("one.gpx"));
    assert!(text(&mut editor).contains("route = \"one.gpx\"\n"));
    assert!(editor.on_map([43.2, -33.2]).y > 50.0);
    assert_eq!(road_m(&mut editor, &path).len(), 2);

    editor.click("Import");
    editor.click("two.gpx");
    editor.click("Use it");
    editor.find("groups.Ironwood.route: two.gpx: it holds 2 lines: Short, Long");
    editor.fill("Route", "two.gpx#long");
    assert_eq!(road_m(&mut editor, &path).len(), 3);
    editor.click("Clear");
    assert!(text(&mut editor).contains("at = [43.2, -33.2]"), "{}", text(&mut editor));
}

#[test]
fn a_double_click_adds_a_point_to_a_route_and_a_right_click_removes_it() {
    let original = "terrain = \"highlands\"\n[groups.Ironwood]\nside = \"red\"\nunits = \"tank\"\n\
                    speed_kmh = 18\nroute = [\n  [43.0, -33.0], [43.0, -32.9],\n]\n";
    let (mut editor, path, _folder) = opened(original);
    let right_click = |editor: &mut Editor, pos| {
        let (button, modifiers) = (PointerButton::Secondary, Modifiers::NONE);
        let event = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
        editor.window.frame(&mut editor.shell, 0.01, vec![Event::PointerMoved(pos)]);
        editor.send(vec![event(true), event(false)]);
    };
    let middle = editor.on_map([43.0, -32.95]);
    editor.window.frame(&mut editor.shell, 0.01, vec![Event::PointerMoved(middle)]);
    for pressed in [true, false, true, false] {
        editor.window.frame(&mut editor.shell, 0.05, vec![button(middle, pressed)]);
    }
    editor.send(Vec::new());
    let road = road_m(&mut editor, &path);
    assert!(road.len() == 3 && (road[0].lerp(&road[2], 0.5) - road[1]).norm() < 50.0, "{road:?}");

    right_click(&mut editor, middle);
    assert_eq!(text(&mut editor), original);
    let end = editor.on_map([43.0, -32.9]);
    right_click(&mut editor, end);
    assert_eq!(text(&mut editor), original, "a route keeps two points");
}

#[test]
fn a_count_deep_among_an_agents_constants_can_be_changed() {
    let (mut editor, path, _folder) = opened(CONVOY);
    editor.click("Model constants");
    editor.click("Search");
    editor.type_over("approach heading");
    editor.click_at(editor.find("pilot.approach.heading_count") + vec2(0.0, 24.0));
    editor.type_over("12");
    editor.press(CTRL, Key::S);
    let setup = mission::load(path.to_str().unwrap(), &[]).unwrap().setup;
    assert_eq!(setup.models.pilot.approach.heading_count, 12);
}

#[test]
fn a_model_constant_is_found_changed_and_put_back() {
    let (mut editor, path, _folder) = opened(CONVOY);
    let click_below =
        |editor: &mut Editor, name| editor.click_at(editor.find(name) + vec2(0.0, 24.0));
    editor.click("Model constants");
    editor.find("This mission changes none");
    editor.click("Search");
    editor.type_over("FLIR");
    click_below(&mut editor, "flir.identify_m");
    editor.type_over("-5");
    editor.find("models.flir.identify_m: -5 is out of range");
    click_below(&mut editor, "flir.identify_m");
    editor.type_over("900");
    editor.press(CTRL, Key::S);
    let setup = mission::load(path.to_str().unwrap(), &[]).unwrap().setup;
    assert_eq!(setup.models.flir.identify_m, 900.0);

    let mut editor = Editor::open(&path);
    editor.click("Model constants");
    assert!(editor.window.find("flir.detect_m").is_none());
    click_below(&mut editor, "flir.identify_m");
    editor.press(CTRL, Key::A);
    editor.press(Modifiers::NONE, Key::Backspace);
    editor.find("usually 12000 m");
    assert_eq!(text(&mut editor), CONVOY);
}

#[test]
fn the_start_screen_edits_the_chosen_mission_and_then_offers_the_saved_file() {
    let (mut editor, _, folder) = opened(CONVOY);
    editor.click("Close");
    // The list scrolls to the file that was open.
    editor.send(Vec::new());
    editor.click("own-grid");
    editor.click("Edit");
    let (_, bundled) = mission::BUNDLED.iter().find(|(name, _)| *name == "own-grid").unwrap();
    assert_eq!(text(&mut editor), *bundled);
    editor.click("Save");
    editor.type_over(folder.path().join("mine").to_str().unwrap());
    editor.fill("Title", "金床 გრდემლი سندان סדן Наковальня");
    editor.click("Close");
    editor.click("Keep them");
    editor.send(Vec::new());
    editor.find("mine");
    editor.find("金床");
}

#[test]
fn land_is_drawn_by_hand_and_a_route_is_snapped_to_its_road() {
    let (mut editor, path, _folder) = opened("terrain = \"highlands\"\nmap = \"none\"\n");
    let road = [[43.0, -33.05], [43.03, -33.0], [43.0, -32.95]];
    let wood = [[42.9, -33.05], [42.95, -33.0], [42.9, -32.95]];
    for (tool, places) in [("Road", &road[..]), ("Forest", &wood), ("Building", &[[43.1, -33.0]])] {
        editor.click(tool);
        places.iter().for_each(|&place| editor.click_map(place));
        editor.press(Modifiers::NONE, Key::Escape);
    }
    editor.click("Group");
    editor.click_map([43.002, -33.05]);
    editor.click("By road");
    editor.click_map([43.002, -32.95]);
    editor.press(Modifiers::NONE, Key::Escape);
    editor.press(CTRL, Key::S);

    let setup = mission::load(path.to_str().unwrap(), &[]).unwrap().setup;
    let place_m = |[lat_deg, lon_deg]: [f64; 2]| setup.map.project(LatLon::new(lat_deg, lon_deg));
    let land = setup.terrain.land();
    assert_eq!(land.cover(place_m([42.92, -33.0])), Cover::Forest);
    assert_eq!(land.features().buildings.len(), 1);
    let bend_m = place_m(road[1]);
    assert!(
        setup.roads_m[0].iter().any(|it| (it - bend_m).norm() < 200.0),
        "{}",
        text(&mut editor)
    );
}

#[test]
fn a_place_is_found_by_name_and_the_files_for_the_view_are_named() {
    let (mut editor, path, _folder) = opened(CONVOY);
    let setup = mission::load(path.to_str().unwrap(), &[]).unwrap().setup;
    let village = setup.terrain.land().features().settlements.last().unwrap();
    editor.click("Find a place");
    editor.type_over(&village.name.to_uppercase());
    let LatLon { lat_deg, lon_deg } = setup.map.lat_lon(village.centre_m);
    let shown = editor.on_map([lat_deg, lon_deg]);
    assert!((shown - egui::pos2(560.0, 330.0)).length() < 120.0, "{shown}");

    editor.click("Get maps");
    let advice = editor.window.texts().find(|(it, _)| it.starts_with("Terrain, from")).unwrap().0;
    assert!(advice.contains("geofabrik") && advice.contains("_v200_N42W03"), "{advice}");
}
