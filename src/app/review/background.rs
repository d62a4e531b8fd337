//! Flies the recording again, for branches, forks, the agent's shadow and a crew's very instant.
//! Nothing is built until one of those is wanted, and the rest of the debrief does without it.

use std::sync::{Arc, OnceLock, Weak};

use crate::geo::{TICKS_PER_S, Tick, Vec3};
use crate::problem::Problems;
use crate::record::Recording;
use crate::record::story::Stretch;
use crate::replay::Replay;

/// Where the agent would have flown during one stretch, once a second.
pub type Shadow = Vec<(f64, Vec3)>;
type Findings = OnceLock<Result<Vec<Shadow>, Problems>>;

pub struct Background {
    source: Arc<Source>,
    findings: Option<Arc<Findings>>,
}

struct Source {
    recording: Arc<Recording>,
    replay: OnceLock<Result<Arc<Replay>, Problems>>,
}

impl Source {
    fn replay(&self) -> Result<&Arc<Replay>, Problems> {
        let replay = self.replay.get_or_init(|| Replay::new(&self.recording).map(Arc::new));
        replay.as_ref().map_err(Clone::clone)
    }
}

impl Background {
    pub fn new(recording: Arc<Recording>) -> Self {
        Self { source: Arc::new(Source { recording, replay: OnceLock::new() }), findings: None }
    }

    pub fn replay(&self) -> Result<&Arc<Replay>, Problems> {
        self.source.replay()
    }

    /// Flies it all on another thread, if that has not begun, so that any instant is then
    /// restored at once.
    pub fn start(&mut self, stretches: &[Stretch]) {
        self.findings.get_or_insert_with(|| {
            let findings = Arc::new(Findings::new());
            let (source, wanted) = (self.source.clone(), Arc::downgrade(&findings));
            let stretches: Vec<_> = (stretches.iter())
                .map(|one| (one.seat, [one.from_s, one.to_s].map(Tick::from_seconds)))
                .collect();
            std::thread::spawn(move || {
                let found = source.replay().and_then(|replay| fly(replay, &stretches, &wanted));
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

    fn found(&self) -> Option<&Result<Vec<Shadow>, Problems>> {
        self.findings.as_ref()?.get()
    }
}

/// It stops early once the screen that wanted it has gone.
fn fly(
    replay: &Replay,
    stretches: &[(usize, [Tick; 2])],
    wanted: &Weak<Findings>,
) -> Result<Vec<Shadow>, Problems> {
    let ticks = (0..replay.end().0).step_by(60 * TICKS_PER_S as usize).chain([replay.end().0]);
    for tick in ticks.take_while(|_| wanted.strong_count() > 0) {
        replay.run_at(Tick(tick))?;
    }
    let stretches = stretches.iter().take_while(|_| wanted.strong_count() > 0);
    stretches.map(|&(seat, [from, to])| Ok(replay.shadow(seat, from, to)?)).collect()
}
