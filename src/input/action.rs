//! Everything that a key, a button or an axis can be bound to.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
pub enum Group {
    Seat,
    Flying,
    Autopilot,
    Sensors,
    Weapons,
    Radio,
    Radar,
    Switches,
    Views,
    Time,
}

macro_rules! actions {
    ($($group:ident { $($name:ident $label:literal [$($key:literal)*])+ })+) => {
        /// Something done with a key or a button.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, EnumIter)]
        #[serde(rename_all = "snake_case")]
        pub enum Action { $($($name),+),+ }

        impl Action {
            pub fn group(self) -> Group {
                match self { $($(Self::$name)|+ => Group::$group),+ }
            }

            pub fn label(self) -> &'static str {
                match self { $($(Self::$name => $label),+),+ }
            }

            pub(super) fn default_keys(self) -> &'static [&'static str] {
                match self { $($(Self::$name => &[$($key),*]),+),+ }
            }
        }
    };
}

actions! {
    Seat {
        Handover "Take or give back control" ["H"]
        NextSeat "Move to the next seat" ["Shift+H"]
        Help "Key card" ["F1"]
        Options "Menu" ["Escape"]
        Advice "Agent's advice" ["I"]
        Kneeboard "Kneeboard" ["K"]
        NextPage "Next display page" ["Tab"]
        LiftOut "Lift out a screen, or put it back" ["Shift+Tab"]
        MouseStick "Mouse as stick" ["Y"]
        Shift "Shift button" []
    }
    Flying {
        NoseUp "Nose up, or brake" ["Down"]
        NoseDown "Nose down, or drive" ["Up"]
        RollLeft "Roll or steer left" ["Left"]
        RollRight "Roll or steer right" ["Right"]
        RudderLeft "Rudder left" ["Z"]
        RudderRight "Rudder right" ["X"]
        ThrottleUp "Throttle up" ["PageUp" "Equals"]
        ThrottleDown "Throttle down" ["PageDown" "Minus"]
        Gear "Gear" ["G"]
        Flaps "Flaps" ["F"]
        SpeedBrake "Speed brake" ["B"]
        WheelBrakes "Wheel brakes (hold)" ["N"]
        TrimUp "Trim nose up" ["Shift+S"]
        TrimDown "Trim nose down" ["Shift+W"]
        TrimLeft "Trim left" ["Shift+A"]
        TrimRight "Trim right" ["Shift+D"]
        TrimCentre "Centre the trim" ["Shift+X"]
    }
    Autopilot {
        HoldLevel "Hold heading and height" ["1"]
        SteerToTarget "Steer to the target" ["2"]
        Orbit "Orbit the target" ["3"]
        HoldSpeed "Hold speed" ["4"]
        HoldHigher "Hold 1,000 feet higher" ["Shift+PageUp"]
        HoldLower "Hold 1,000 feet lower" ["Shift+PageDown"]
        AutopilotOff "Autopilot off" ["0"]
    }
    Sensors {
        SlewUp "Slew up" ["W"]
        SlewDown "Slew down" ["S"]
        SlewLeft "Slew left" ["A"]
        SlewRight "Slew right" ["D"]
        LookAtCue "FLIR to the JTAC's point" ["C"]
        Track "Track under the cross-hair" ["T"]
        AreaTrack "Hold this place" ["Shift+T"]
        NextContact "Track the next contact" ["E"]
        PreviousContact "Track the one before" ["Q"]
        Field "Field of view" ["V"]
        Magnify "Magnify the picture" ["Shift+V"]
        Polarity "White or black hot" ["Shift+B"]
        Boresight "FLIR straight ahead" ["Shift+C"]
        SearchSpot "Search for a laser spot" ["J"]
    }
    Weapons {
        MasterArm "Master arm" ["M"]
        Release "Release, fire or mark" ["Space"]
        Laser "Laser" ["L"]
        NextStation "Next station" ["Shift+M"]
        MatchCode "Bomb code as briefed" ["U"]
        BombCodeUp "Bomb code up" ["Shift+U"]
        BombCodeDown "Bomb code down" ["Shift+J"]
        LaserCodeUp "Laser code up" ["Shift+O"]
        LaserCodeDown "Laser code down" ["Shift+L"]
        Jettison "Jettison, if armed" ["Shift+Backspace"]
        Chaff "Chaff" ["Insert" "Semicolon"]
        Flare "Flare" ["Delete" "Quote"]
    }
    Radio {
        Reply "Send the suggested or chosen reply" ["Enter"]
        RadioMenu "Reply menu; slew to choose" ["R" "Backslash"]
    }
    Radar {
        RadarMode "Radar mode" ["5"]
        RadarRange "Radar range" ["6"]
        RadarSweep "Radar sweep" ["7"]
        RadarLock "Lock nearest, or unlock" ["8"]
        RadarNext "Lock the next contact" ["Shift+8"]
        SlaveToRadar "FLIR to the radar's lock" ["9"]
    }
    Switches {
        GearUp "Gear up" []
        GearDown "Gear down" []
        FlapsUp "Flaps up" []
        FlapsHalf "Flaps half" []
        FlapsFull "Flaps full" []
        SpeedBrakeIn "Speed brake in" []
        SpeedBrakeOut "Speed brake out" []
        MasterArmOff "Master arm off" []
        MasterArmOn "Master arm on" []
        LaserOff "Laser off" []
        LaserOn "Laser on" []
    }
    Views {
        CockpitView "Own seat" ["F2"]
        ChaseView "Chase" ["F3"]
        OrbitView "Orbit; again for the next" ["F4"]
        FlirView "FLIR, full size" ["F5"]
        BombView "Bomb" ["F6"]
        JtacView "JTAC" ["F7"]
        MapView "Map" ["F8"]
        Overlays "Observer's overlays" ["F9"]
        NextView "Next view" ["Backtick"]
        LookUp "Look up" ["Shift+Up"]
        LookDown "Look down" ["Shift+Down"]
        LookLeft "Look left" ["Shift+Left"]
        LookRight "Look right" ["Shift+Right"]
        LookAhead "Look ahead" ["Home"]
        LookAtTarget "Watch the target" ["End"]
        LeanIn "Lean in; again for the next screen" ["O"]
        NightVision "Night vision" ["Shift+N"]
        ZoomIn "Zoom in" ["Shift+Equals"]
        ZoomOut "Zoom out" ["Shift+Minus"]
    }
    Time {
        Pause "Pause" ["P"]
        SingleStep "Single step" ["Period"]
        Faster "Faster, up to 64 times" ["CloseBracket"]
        Slower "Slower" ["OpenBracket"]
        RealTime "Real time" ["Backspace"]
        LongerStep "Longer sensor step" ["Shift+CloseBracket"]
        ShorterStep "Shorter sensor step" ["Shift+OpenBracket"]
    }
}

/// Something done with an axis. Positive is nose up, right, up, or more.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
pub enum Role {
    Pitch,
    Roll,
    Rudder,
    Throttle,
    /// The other lever of a pair. The engines follow their mean.
    SecondThrottle,
    Brakes,
    LeftBrake,
    RightBrake,
    SlewRight,
    SlewUp,
    LookRight,
    LookUp,
    Zoom,
    Steering,
    Accelerator,
}

impl Role {
    /// It rests in the middle and runs from -1 to 1. The others run from 0 to 1.
    pub fn is_centred(self) -> bool {
        use Role::*;
        !self.is_throttle() && !matches!(self, Brakes | LeftBrake | RightBrake | Zoom | Accelerator)
    }

    pub fn is_throttle(self) -> bool {
        matches!(self, Self::Throttle | Self::SecondThrottle)
    }

    /// The actions that push it down and up.
    pub(super) fn keys(self) -> [Option<Action>; 2] {
        use Action as A;
        match self {
            Self::Pitch => [A::NoseDown, A::NoseUp].map(Some),
            Self::Roll | Self::Steering => [A::RollLeft, A::RollRight].map(Some),
            Self::Rudder => [A::RudderLeft, A::RudderRight].map(Some),
            Self::SlewRight => [A::SlewLeft, A::SlewRight].map(Some),
            Self::SlewUp => [A::SlewDown, A::SlewUp].map(Some),
            Self::LookRight => [A::LookLeft, A::LookRight].map(Some),
            Self::LookUp => [A::LookDown, A::LookUp].map(Some),
            Self::Brakes => [None, Some(A::WheelBrakes)],
            Self::Throttle | Self::SecondThrottle | Self::Accelerator => [None, None],
            Self::LeftBrake | Self::RightBrake | Self::Zoom => [None, None],
        }
    }
}
