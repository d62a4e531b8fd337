//! Runs as episodes for reinforcement learning. A learner has its seat as a program would, so its
//! actions go through the journal, and any episode can be saved as a recording.

mod batch;
mod episode;
mod reward;
mod task;

pub use self::batch::{Autoreset, Batch, Lane};
pub use self::episode::{Episode, Learner, PackedEpisodes};
pub use self::reward::Part;
pub use self::task::{Request, Task};
