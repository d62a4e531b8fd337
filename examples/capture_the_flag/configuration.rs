//! The report's 108 configurations.

use talkon::geo::Seed;

use crate::settings::Settings;

/// As the attacker sees it, facing the enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackPattern {
    LeftToRight,
    RightToLeft,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Configuration {
    pub settings: Settings,
    pub speed_mps: f64,
    pub sensor_range_m: f64,
    pub field_of_view_deg: f64,
    /// Blue's, then red's.
    pub patterns: [AttackPattern; 2],
    /// For where tanks appear. It is the same under every architecture.
    pub seed: Seed,
}

impl Configuration {
    pub const COUNT: usize = 108;

    /// Every combination in the report's table 6.3. No two replications share a seed.
    pub fn all(settings: Settings, replication: usize) -> Vec<Self> {
        const PATTERNS: [AttackPattern; 2] =
            [AttackPattern::LeftToRight, AttackPattern::RightToLeft];
        let mut all = Vec::new();
        for speed_mps in settings.speeds_mps() {
            for sensor_range_m in settings.sensor_ranges_m() {
                for field_of_view_deg in settings.fields_of_view_deg() {
                    for patterns in PATTERNS.map(|blue| PATTERNS.map(|red| [blue, red])).concat() {
                        let seed = Seed((replication * Self::COUNT + all.len()) as u64);
                        all.push(Self {
                            settings,
                            speed_mps,
                            sensor_range_m,
                            field_of_view_deg,
                            patterns,
                            seed,
                        });
                    }
                }
            }
        }
        all
    }
}
