use talkon::{geo::*, run::*, sim::*};
#[allow(dead_code)]
#[path = "../tests/support/generator.rs"]
mod generator;
fn main() {
    let a: Vec<String> = std::env::args().skip(1).collect();
    let m = if a[0].len() == 7 && a[0].ends_with(char::is_numeric) {
        let g = std::sync::Arc::new(
            talkon::terrain::HeightGrid::read(&[format!(
                "/work/shared/reference/terrain/{}.hgt",
                a[0]
            )
            .into()])
            .unwrap(),
        );
        talkon::mission::load_text(&generator::generate(&g, a[1].parse().unwrap()).text, g, &a[2..])
    } else {
        talkon::mission::load(&a[0], &a[2..].to_vec())
    }
    .unwrap_or_else(|e| panic!("{e}"));
    let s = m.setup.clone();
    let (lo, hi) = a[1].split_once('-').map_or_else(
        || (a[1].parse().unwrap(), a[1].parse().unwrap()),
        |(l, h)| (l.parse::<u64>().unwrap(), h.parse().unwrap()),
    );
    let every: u32 = std::env::var("T").map_or(0, |t| t.parse().unwrap());
    let why: u32 = std::env::var("WHY").map_or(0, |t| t.parse().unwrap());
    let who: usize = std::env::var("WHO").map_or(0, |t| t.parse().unwrap());
    let t0 = cpu_time::ThreadTime::now();
    let mut sim_s = 0.0;
    let mut ok = 0;
    for seed in lo..=hi {
        let mut run = Run::new(s.clone(), Seed(seed));
        let sum = run.finish(&Journal::default(), |r, ev| {
            if lo != hi { return; }
            if why > 0 && r.tick().0 == why * 120 { let x = r.reasoning(who).unwrap(); println!("OWN {:?}", x.own); for c in x.contacts { println!("{} {:.0} {:.0} {:?} {:?}", c.contact, c.position_m.x, c.position_m.y, c.options.affords, c.options.blocked.iter().map(|b| format!("{}: {}", b.affordance, b.details.join("; "))).collect::<Vec<_>>()); } }
            if every > 0 && r.tick().0 % (120 * every) == 0 { let p = r.percept(who); if let Some(c) = p.cockpit { let f = c.flight;
                println!("{:7.1}    pos {:.0} {:.0} {:.0} agl {:.0} hdg {:.0} roll {:.0} cas {:.0} fuel {:.0} ttr {:?} lock {} {:?}", p.time_s, f.position_m.x, f.position_m.y, f.position_m.z, c.height_above_ground_m, f.heading_rad.to_degrees(), f.roll_rad.to_degrees(), f.calibrated_mps, f.fuel_kg, c.stores.solution.map(|s| (s.time_to_release_s as i32, s.right_m as i32)), c.flir.locked, c.kneeboard.phase); } }
            for e in ev { let b = &s.actors[e.actor].brief; match &e.kind {
                EventKind::Radio(c) => println!("{:7.1} {}", e.tick.seconds(), c.text(b)),
                EventKind::Heard(_) => {}
                EventKind::Adopt { affordance, towards, .. } => if b.pilot().is_some() { println!("{:7.1}   [{}] {affordance} {}", e.tick.seconds(), b.callsign, towards.clone().unwrap_or_default()) },
                EventKind::Release { .. } => println!("{:7.1} ** RELEASE", e.tick.seconds()),
                k => println!("{:7.1} ** {} {k:.0?}", e.tick.seconds(), b.callsign),
            } }
        });
        sim_s += sum.sim_time_s;
        ok += (sum.outcome == Outcome::Success) as u32;
        let x = &sum.measures;
        if std::env::var("Q").is_err()
            || sum.outcome != Outcome::Success
            || x.friendly_losses + x.civilian_losses + x.uncleared_releases > 0
        {
            println!(
                "{seed} {} t={:.0} rel {} kills {} first {:.0?} abort {} | fr {} civ {} ac {} unc {} | {}",
                sum.outcome,
                sum.sim_time_s,
                x.releases,
                x.hostile_losses,
                x.time_to_first_kill_s,
                x.aborts,
                x.friendly_losses,
                x.civilian_losses,
                x.aircraft_losses,
                x.uncleared_releases,
                sum.reason
            );
        }
    }
    println!(
        "{ok}/{} ok, mean {:.0} s, {:.0} us/s",
        hi - lo + 1,
        sim_s / (hi - lo + 1) as f64,
        t0.elapsed().as_secs_f64() * 1e6 / sim_s
    );
}
