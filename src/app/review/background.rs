//! Flies the recording again on another thread, so that any instant is restored at once.

use std::sync::{Arc, OnceLock, Weak};

use crate::geo::{TICKS_PER_S, Tick, Vec3};
use crate::problem::Problem;
use crate::record::Replay;
use crate::record::story::Stretch;

/// Where the agent would have flown during one stretch, once a second.
pub type Shadow = Vec<(f64, Vec3)>;
type Findings = OnceLock<Result<Vec<Shadow>, Problem>>;

pub struct Background {
    pub replay: Arc<Replay>,
    findings: Option<Arc<Findings>>,
}

impl Background {
    pub fn new(replay: Replay) -> Self {
        Self { replay: Arc::new(replay), findings: None }
    }

    pub fn start(&mut self, stretches: &[Stretch]) {
        self.findings.get_or_insert_with(|| {
            let findings = Arc::new(Findings::new());
            let (replay, wanted) = (self.replay.clone(), Arc::downgrade(&findings));
            let stretches: Vec<_> = (stretches.iter())
                .map(|one| (one.seat, [one.from_s, one.to_s].map(Tick::from_seconds)))
                .collect();
            std::thread::spawn(move || {
                let found = fly(&replay, &stretches, &wanted);
                wanted.upgrade().map(|findings| findings.set(found))
            });
            findings
        });
    }

    /// One for each stretch, once they have been flown.
    pub fn shadows(&self) -> &[Shadow] {
        self.found().and_then(|found| found.as_deref().ok()).unwrap_or_default()
    }

    pub fn failure(&self) -> Option<String> {
        Some(self.found()?.as_ref().err()?.to_string())
    }

    fn found(&self) -> Option<&Result<Vec<Shadow>, Problem>> {
        self.findings.as_ref()?.get()
    }
}

/// It stops early once the screen that wanted it has gone.
fn fly(
    replay: &Replay,
    stretches: &[(usize, [Tick; 2])],
    wanted: &Weak<Findings>,
) -> Result<Vec<Shadow>, Problem> {
    let ticks = (0..replay.end().0).step_by(60 * TICKS_PER_S as usize).chain([replay.end().0]);
    for tick in ticks.take_while(|_| wanted.strong_count() > 0) {
        replay.run_at(Tick(tick))?;
    }
    let stretches = stretches.iter().take_while(|_| wanted.strong_count() > 0);
    stretches.map(|&(seat, [from, to])| replay.shadow(seat, from, to)).collect()
}
