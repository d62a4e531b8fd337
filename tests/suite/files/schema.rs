use talkon::mission::{self, Field, Kind};

use crate::loading::{MISSION, load};

const PAGE: &str = include_str!("../../../docs/missions.md");

#[test]
fn the_published_schema_is_the_one_that_the_types_give() {
    let published = include_str!("../../../docs/mission.schema.json").replace('\r', "");
    assert!(published == mission::json_schema(), "run: talkon schema > docs/mission.schema.json");
}

/// The first two cells of each row of the tables under a heading.
fn rows(heading: &str) -> Vec<(&'static str, &'static str)> {
    let mut sections = PAGE.split("\n## ");
    let section = sections.find(|section| section.lines().next().unwrap().contains(heading));
    let lines = section.unwrap_or_else(|| panic!("no heading names {heading}")).lines();
    let cells = lines.filter(|line| line.starts_with("| `")).map(|line| line.split('|').skip(1));
    cells.map(|mut cells| (cells.next().unwrap(), cells.next().unwrap())).collect()
}

fn assert_documented<'a>(heading: &str, fields: impl Iterator<Item = (String, &'a Field)>) {
    let rows = rows(heading);
    let mut count = 0;
    for (key, field) in fields {
        let row = rows.iter().find(|(keys, _)| keys.contains(&format!("`{key}`")));
        let (_, default) = row.unwrap_or_else(|| panic!("`{key}` is not under {heading}"));
        assert!(default.contains(field.default), "`{key}` defaults to {}", field.default);
        count += 1;
    }
    let listed: usize = rows.iter().map(|(keys, _)| keys.matches('`').count() / 2).sum();
    assert_eq!(listed, count, "{heading} lists a key that does not exist");
}

#[test]
fn the_reference_page_has_every_key_with_its_default_and_no_other() {
    let mission = Kind::of_a_mission();
    let plain = |field: &'_ Field| field.name.to_string();
    let is_table = |it: &&Field| matches!(it.kind, Kind::Table(_) | Kind::Named(_) | Kind::Models);
    let top = mission.fields().iter().filter(|field| !is_table(field));
    assert_documented("Top level", top.map(|field| (plain(field), field)));
    let mut conditions = Vec::new();
    for table in mission.fields().iter().filter(is_table) {
        let fields = table.kind.fields().iter();
        match (&table.kind, table.name) {
            (Kind::Table(_), name) if name != "objective" => {
                conditions.extend(fields.map(|field| (format!("{name}.{}", field.name), field)))
            }
            (_, name @ ("points" | "models")) => assert!(PAGE.contains(&format!("## `[{name}]`"))),
            (_, name) => assert_documented(&format!("`[{name}"), fields.map(|it| (plain(it), it))),
        }
    }
    assert_documented("Conditions", conditions.into_iter());
}

#[test]
fn writing_a_stated_default_changes_nothing() {
    let digest = |overrides: &[&str]| {
        let setup = load(MISSION, overrides).ok()?.setup;
        let briefs: Vec<_> = setup.actors.iter().map(|it| (&it.brief, it.position_m)).collect();
        Some(format!("{briefs:?}{:?}{:?}{}", setup.radio, setup.duration, setup.step_ticks))
    };
    let (usual, mission) = (digest(&[]), Kind::of_a_mission());
    let mut tables = vec![(String::new(), mission.fields())];
    for path in ["weather.", "radio.", "rules.", "flights.Talon.", "jtacs.Anvil."] {
        let table = mission.fields().iter().find(|it| path.starts_with(&format!("{}.", it.name)));
        tables.push((path.to_string(), table.unwrap().kind.fields()));
    }
    for (path, fields) in tables {
        let unwritten = |it: &&Field| !it.default.is_empty() && !MISSION.contains(it.name);
        for field in fields.iter().filter(unwritten) {
            let setting = format!("{path}{}={}", field.name, field.default);
            assert!(digest(&[&setting]) == usual, "{setting}");
        }
    }
}
