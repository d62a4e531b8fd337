//! Who acts on each action. Every handler has an enum of its own, so that an action which nobody
//! handles does not compile.

use super::Action;
use crate::seat::switches::{FlirAction, LaserAction, RadarAction, StoresAction, Switch};

macro_rules! routes {
    (
        $($handler:ident($kind:ident): $($name:ident)+;)+
        [$($panel:ident($switches:ident): $($switch:ident)+;)+]
        _: $($other:ident)+;
    ) => {
        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            #[allow(clippy::enum_variant_names, reason = "they are the actions' own names")]
            pub enum $kind { $($name),+ }
        )+

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Route {
            $($handler($kind),)+
            Switch(Switch),
            /// It pushes an axis, is held, or works the reply menu.
            Elsewhere,
        }

        impl Action {
            pub fn route(self) -> Route {
                match self {
                    $($(Self::$name => Route::$handler($kind::$name),)+)+
                    $($(Self::$switch => Route::Switch(Switch::$panel($switches::$switch)),)+)+
                    $(Self::$other)|+ => Route::Elsewhere,
                }
            }
        }
    };
}

routes! {
    Session(SessionAction): Handover NextSeat Pause SingleStep Faster Slower RealTime LongerStep
        ShorterStep;
    Screen(ScreenAction): Help Options Advice Kneeboard Overlays MouseStick;
    Instruments(InstrumentAction): NextPage LiftOut Magnify Polarity;
    View(ViewAction): CockpitView ChaseView OrbitView FlirView BombView JtacView MapView NextView
        LookAhead LookAtTarget LeanIn NightVision;
    Lever(LeverAction): Gear Flaps SpeedBrake GearUp GearDown FlapsUp FlapsHalf FlapsFull
        SpeedBrakeIn SpeedBrakeOut;
    Armament(ArmamentAction): MasterArmOff MasterArmOn LaserOff LaserOn Jettison;
    Autopilot(AutopilotAction): HoldLevel SteerToTarget Orbit HoldSpeed HoldHigher HoldLower
        AutopilotOff;
    [
        Flir(FlirAction): LookAtCue Track AreaTrack Field Boresight SearchSpot SlaveToRadar;
        Stores(StoresAction): MasterArm Release NextStation MatchCode BombCodeUp BombCodeDown Chaff
            Flare;
        Laser(LaserAction): Laser LaserCodeUp LaserCodeDown NextContact PreviousContact;
        Radar(RadarAction): RadarMode RadarRange RadarSweep RadarLock RadarNext;
    ]
    _: Shift NoseUp NoseDown RollLeft RollRight RudderLeft RudderRight ThrottleUp ThrottleDown
        WheelBrakes SlewUp SlewDown SlewLeft SlewRight Reply RadioMenu LookUp LookDown LookLeft
        LookRight ZoomIn ZoomOut TrimUp TrimDown TrimLeft TrimRight TrimCentre;
}
