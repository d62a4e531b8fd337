//! The short answer to "why?", at every turn of whole missions.

use std::collections::BTreeSet;

use talkon::agents::Hindrance;
use talkon::mission;
use talkon::record::answer::{Answer, Question};
use talkon::record::{Post, Reasons};
use talkon::seat::radio::Reason;
use talkon::seat::{Blocked, Reasoning};

use crate::commands::assert_says;
use crate::game::{ANVIL, COLUMN, Game, JTAC, PILOT, Plan, TALON, standing};

fn reasons(game: &Game, name: &str) -> Reasons {
    Reasons::of(game.run(), game.run().setup().actor_named(name).unwrap())
}

fn answer(game: &Game, name: &str) -> Option<Answer> {
    let seat = game.run().setup().actor_named(name)?;
    let Reasons { reasoning, hindrance, .. } = reasons(game, name);
    let (post, hindrance) = (Post::of(&game.run().setup().actors[seat]), hindrance.as_deref());
    Some(Question { name, post, is_advice: false, reasoning: &reasoning?, hindrance }.answer())
}

/// The first answer whose sentences hold these words.
#[track_caller]
fn answer_saying(game: &mut Game, name: &str, words: &str) -> Answer {
    let says =
        |game: &Game| answer(game, name).is_some_and(|it| it.sentences.join(" ").contains(words));
    assert!(game.within(900.0, |game| says(game)), "{:?}", answer(game, name));
    answer(game, name).unwrap()
}

#[test]
fn every_seat_of_the_bundled_missions_answers_briefly_and_without_nonsense() {
    let mut said = BTreeSet::new();
    for mission in ["two-ship", "on-call", "sam-belt"] {
        let mut game = Game::new(mission::load(mission, &[]).unwrap().setup, 1);
        let names =
            Vec::from_iter(game.run().setup().actors.iter().map(|it| it.brief.callsign.clone()));
        for _ in 0..200 {
            game.wait(3.0);
            for answer in names.iter().filter_map(|name| answer(&game, name)) {
                assert!((2..=3).contains(&answer.sentences.len()) && answer.contacts.len() <= 4);
                // Those are the words for an affordance or a condition that is not known.
                let text = answer.sentences.join(" ");
                assert!(!text.contains("carrying out") && !text.contains('`'), "{text}");
                for contact in &answer.contacts {
                    let blocked = contact.blocked.as_deref().unwrap_or_default();
                    assert!(
                        !contact.contact.contains("blue") || !blocked.contains("attack"),
                        "{contact:?}"
                    );
                    assert!(
                        !blocked.contains("not cleared;") && !blocked.contains("only as"),
                        "{blocked}"
                    );
                    said.insert(contact.heading());
                }
                said.insert(text);
            }
        }
    }
    for words in [
        "Talon 2 is covering the shooter. It is not its flight's shooter",
        "Overlord is listening. Nobody is waiting for it",
        "It is on call",
        "Nothing stands in its way. It expects release in",
        "no pilot wants a target",
        "Fear has taken it from its task",
        "red sam (a threat, out of reach: range",
    ] {
        assert!(said.iter().any(|text| text.contains(words)), "{words}");
    }
}

#[test]
fn a_pilot_held_by_civilians_names_them_and_nothing_that_only_follows() {
    let (truck, house) = (
        standing("Depot", "red", &["truck"], 0.0, 0.0),
        standing("Home", "neutral", &["house"], 0.0, 90.0),
    );
    let mut game = Plan::new(&[TALON, ANVIL, &truck, &house]).start();
    let Answer { sentences, contacts } =
        answer_saying(&mut game, PILOT, "because civilians are too near the target: civilian at ");
    assert_says(&sentences[2], "further from civilians");
    let target = contacts.iter().find(|it| it.contact.ends_with("red truck")).unwrap();
    let blocked = target.blocked.as_ref().unwrap();
    assert!(blocked.starts_with("not attack: civilian at ") && !blocked.contains(';'), "{blocked}");
    assert!(
        contacts.iter().any(|it| it.heading().contains("the nearest civilian")),
        "{contacts:?}"
    );
}

#[test]
fn a_jtac_with_no_enemy_says_so_whatever_civilians_it_sees() {
    let mut game =
        Plan::new(&[TALON, ANVIL, &standing("Home", "neutral", &["house"], 0.0, 90.0)]).start();
    assert!(game.within(60.0, |game| !reasons(game, JTAC).reasoning.unwrap().contacts.is_empty()));
    let Answer { sentences, contacts } = answer(&game, JTAC).unwrap();
    assert_eq!((sentences[1].as_str(), contacts), ("It knows of no live enemy.", Vec::new()));
}

#[test]
fn a_jtac_that_aborts_gives_what_keeps_it_from_clearing() {
    let mut game = Plan::new(&[TALON, ANVIL, COLUMN]).start();
    answer_saying(&mut game, JTAC, "is calling in a strike on");
    let mut reasoning = reasons(&game, JTAC).reasoning.unwrap();
    let target = reasoning.contacts.iter_mut().find(|it| it.contact.contains("red")).unwrap();
    target.options.affords = vec!["abort".into()];
    target.options.blocked.retain(|it| it.affordance != "clear");
    target.options.blocked.push(blocked(
        "clear",
        &[("pilot_in", "no pilot"), ("heading_in_limits", "heading outside")],
    ));
    (reasoning.intention, reasoning.towards) = (Some("abort".into()), Some(target.contact.clone()));
    let sentences = sentences_of(&reasoning, None);
    assert!(
        sentences[1].starts_with("It is held back from clearing")
            && sentences[1].ends_with(": heading outside."),
        "{sentences:?}"
    );
}

fn blocked(affordance: &str, failures: &[(&str, &str)]) -> Blocked {
    let (by, details) =
        failures.iter().map(|(name, detail)| (name.to_string(), detail.to_string())).unzip();
    Blocked { affordance: affordance.into(), by, details, states: Vec::new() }
}

fn sentences_of(reasoning: &Reasoning, hindrance: Option<&str>) -> Vec<String> {
    Question { name: "A", post: Some(Post::Pilot), is_advice: false, reasoning, hindrance }
        .answer()
        .sentences
}

#[test]
fn names_that_are_not_known_are_given_as_they_are() {
    let mut reasoning = Reasoning { intention: Some("loiter_high".into()), ..Reasoning::default() };
    reasoning.own.blocked = vec![
        blocked("depart", &[("awaiting_take_off", "already airborne")]),
        blocked("go_home", &[("not fuel_above_reserve", "fuel to spare")]),
        blocked("strafe", &[("has_rounds", "the gun is empty")]),
    ];
    assert_eq!(
        sentences_of(&reasoning, None),
        [
            "A is carrying out \"loiter high\".",
            "It is held back from carrying out \"strafe\": the gun is empty.",
            "That would change once `has_rounds` held."
        ]
    );
    assert_eq!(sentences_of(&reasoning, Some("was out of luck"))[1..], ["It is out of luck."]);
}

#[test]
fn each_hindrance_is_told_in_the_present_with_a_remedy() {
    use Hindrance::*;
    let reasoning = Reasoning { intention: Some("hold".into()), ..Reasoning::default() };
    for hindrance in [
        NoController,
        ControllerLost,
        ControllerBlind,
        NoEntry,
        OnCall,
        Afraid,
        NoContact,
        NoTask,
        Briefing,
        LowCloud,
        Threat,
        NotFound,
        NotIdentified,
        NotBriefed,
        Civilians,
        Friendlies,
        Armour,
        Defended,
        NoApproach,
        NotCleared(None),
        NotCleared(Some(Reason::Heading)),
        Rule("moving"),
    ] {
        let sentences = sentences_of(&reasoning, Some(&hindrance.to_string()));
        let is_past =
            [" was ", " were ", " had ", " could "].iter().any(|it| sentences[1].contains(it));
        assert!(sentences.len() == 3 && !is_past, "{sentences:?}");
        assert_eq!(sentences[2].contains('`'), hindrance == Rule("moving"), "{sentences:?}");
    }
}

#[test]
fn one_who_waits_says_for_what_and_one_who_is_done_says_so() {
    let mut game = Game::new(mission::load("two-ship", &[]).unwrap().setup, 1);
    answer_saying(&mut game, "Talon 2", "waiting for its turn on the runway");
    answer_saying(&mut game, "Anvil", "waiting for Talon 1 to call in");
    game.finish();
    answer_saying(&mut game, "Talon 1", "Talon 1 has landed");
}
