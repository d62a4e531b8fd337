//! What one run's views keep between frames.

use crate::app::fly::instruments::Instruments;
use crate::app::fly::viewer::{CameraView, Viewer};
use crate::displays::chart::Chart;
use crate::render::World;

pub struct Screens {
    /// Built when there is first something to draw with.
    pub world: Option<World>,
    pub viewer: Viewer,
    pub chart: Chart,
    pub instruments: Instruments,
}

impl Default for Screens {
    fn default() -> Self {
        let (chart, instruments) = Default::default();
        Self { world: None, viewer: Viewer::new(CameraView::Map, 0), chart, instruments }
    }
}
