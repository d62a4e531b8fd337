//! Pictures drawn with no display, and checked against where things are.

mod world;

use talkon::app::site;
use talkon::geo::{Vec2, Vec3};
use talkon::render::{Band, Batch, Gpu, Image, Imager, Picture, Quality, Shot, World};
use talkon::scene::{Camera, Scene, interpolate};
use talkon::sim::Frame;

use super::rig::{Rig, session};

const WHITE_HOT: Imager = Imager { black_hot: false, haze_penetration: 3.0, smoke_opacity: 0.25 };

struct Studio {
    gpu: Gpu,
    world: World,
    frame: Frame,
    /// The middle of the leading tank.
    tank_m: Vec3,
}

impl Studio {
    fn new(quality: Quality, overrides: &[&str]) -> Self {
        let (session, _folder) = session("convoy", overrides);
        let (setup, frame) = (session.run().setup(), session.frame());
        let tank_m = frame.bodies[setup.actor_named("Ironwood 1").unwrap()].position_m + Vec3::z();
        let gpu = Gpu::headless(Some(quality)).unwrap();
        Self { world: World::new(&gpu, site(setup)), gpu, frame, tank_m }
    }

    fn shoot(&mut self, camera: Camera, band: Band, side_px: u32) -> (Image, usize) {
        let mut picture = Picture::new(&self.gpu, [side_px; 2]);
        let scene = Scene::new(self.world.site(), &self.frame);
        let (mut batch, shot) = (Batch::new(&self.gpu), Shot { camera, band, hidden_body: None });
        let triangles = self.world.draw(&mut batch, &scene, &shot, &mut picture);
        batch.submit();
        (picture.read(&self.gpu).unwrap(), triangles)
    }

    /// In the narrow field, from the south and a third as far up.
    fn flir(&mut self, range_m: f64, imager: Imager) -> Image {
        let from_m = self.tank_m + Vec3::new(0.0, -3.0, 1.0).normalize() * range_m;
        self.shoot(
            Camera::looking_at(from_m, self.tank_m, 1.5f64.to_radians()),
            Band::Infrared(imager),
            720,
        )
        .0
    }
}

/// How many columns near the middle hold a pixel that passes the test.
fn columns_with(image: &Image, test: impl Fn(u8) -> bool) -> usize {
    let near = |side: usize| side / 2 - 40..side / 2 + 40;
    near(image.width).filter(|&x| near(image.height).any(|y| test(image.pixel(x, y)[0]))).count()
}

fn mean(image: &Image, channel: usize) -> f64 {
    image.pixels.iter().map(|pixel| f64::from(pixel[channel])).sum::<f64>()
        / image.pixels.len() as f64
}

#[test]
fn the_flir_shows_a_hot_shape_that_grows_as_the_range_closes() {
    let mut studio = Studio::new(Quality::Low, &[]);
    let [far, near] = [14_000.0, 5000.0]
        .map(|range_m| columns_with(&studio.flir(range_m, WHITE_HOT), |level| level > 140));
    assert!((10..22).contains(&far), "a tank spans {far} pixels at the recognition range");
    assert!(near > 2 * far, "{near}");
    let black_hot = studio.flir(5000.0, Imager { black_hot: true, ..WHITE_HOT });
    assert!(columns_with(&black_hot, |level| level < 100) > 2 * far);

    studio.frame.bodies.iter_mut().for_each(|body| body.heat = 0.0);
    assert_eq!(columns_with(&studio.flir(5000.0, WHITE_HOT), |level| level > 140), 0);
}

#[test]
fn a_wall_that_hides_a_tank_from_the_flir_hides_it_in_the_picture() {
    let open = Studio::new(Quality::Low, &[]);
    let place = open.world.site().terrain.map().lat_lon(open.tank_m.xy() - Vec2::y() * 20.0);
    let wall = format!(
        "buildings.Wall={{at=[{}, {}], length_m=10, width_m=60, height_m=30}}",
        place.lat_deg, place.lon_deg
    );
    let [seen, hidden] = [open, Studio::new(Quality::Low, &[&wall])]
        .map(|mut studio| columns_with(&studio.flir(5000.0, WHITE_HOT), |level| level > 180));
    assert!(seen > 10 && hidden == 0, "{seen} and {hidden}");
}

#[test]
fn the_simulations_cloud_hides_the_ground_and_night_is_dark() {
    let mut studio =
        Studio::new(Quality::Low, &["weather.cloud_base_ft=5000", "time_of_day=\"01:00\""]);
    assert_eq!(columns_with(&studio.flir(10_000.0, WHITE_HOT), |level| level > 140), 0);
    assert!(columns_with(&studio.flir(3000.0, WHITE_HOT), |level| level > 140) > 30);
    let camera =
        Camera::looking_at(studio.tank_m + Vec3::new(0.0, -300.0, 200.0), studio.tank_m, 1.0);
    assert!((1.0..30.0).contains(&mean(&studio.shoot(camera, Band::Visible, 128).0, 1)));
}

#[test]
fn no_sky_shows_through_the_ground_and_the_low_preset_keeps_its_budget() {
    for quality in [Quality::Low, Quality::High, Quality::Ultra] {
        let mut studio = Studio::new(quality, &["weather.visibility_km=200"]);
        for (east_m, north_m, above_m) in
            [(-8000.0, -6000.0, 60.0), (5000.0, 12_000.0, 900.0), (0.0, -8000.0, 3000.0)]
        {
            let eye_m = studio.world.site().terrain.on_ground(Vec2::new(east_m, north_m))
                + Vec3::z() * above_m;
            let camera = Camera::looking_at(eye_m, eye_m + Vec3::new(-1.0, 0.3, -0.9), 0.9);
            let (image, triangles) = studio.shoot(camera, Band::Visible, 400);
            let sky = image
                .pixels
                .iter()
                .filter(|&&[red, _, blue, _]| blue > 200 && red < blue - 25)
                .count();
            assert_eq!(sky, 0, "{quality:?} from {eye_m}");
            assert!(mean(&image, 1) > 50.0 && (quality != Quality::Low || triangles < 100_000));
        }
    }
}

/// The low preset draws it from a painting made once, and the ultra preset shades every pixel.
#[test]
fn distant_ground_looks_the_same_from_the_atlas_as_the_sun_moves() {
    let [mut low, mut high] = [Quality::Low, Quality::Ultra]
        .map(|quality| Studio::new(quality, &["weather.visibility_km=200"]));
    let camera = Camera::looking_at(Vec3::new(0.0, -20_000.0, 12_000.0), Vec3::zeros(), 0.7);
    let difference = |one: &Image, other: &Image| {
        let pairs = one.pixels.as_flattened().iter().zip(other.pixels.as_flattened());
        pairs.map(|(one, other)| f64::from(one.abs_diff(*other))).sum::<f64>()
            / (3 * one.pixels.len()) as f64
    };
    let [morning, afternoon] = [0.0, 5.0 * 3600.0].map(|time_s| {
        [&mut low, &mut high].map(|studio| {
            studio.frame.time_s = time_s;
            studio.shoot(camera, Band::Visible, 400).0
        })
    });
    let by_the_sun = difference(&morning[1], &afternoon[1]);
    for [low, high] in [morning, afternoon] {
        let by_the_preset = difference(&low, &high);
        assert!(by_the_preset < 0.5 * by_the_sun, "{by_the_preset} against {by_the_sun}");
    }
}

/// The tour draws more chunks of ground than the vertex buffer holds.
#[test]
fn a_place_looks_the_same_after_a_long_tour() {
    let mut studio = Studio::new(Quality::High, &[]);
    let mut from_above = |east_m: f64, north_m: f64| {
        let eye_m = Vec3::new(east_m, north_m, 9000.0);
        let camera = Camera::looking_at(eye_m, eye_m + Vec3::new(0.0, 1.0, -0.1), 0.02);
        studio.shoot(camera, Band::Visible, 256)
    };
    let (first, _) = from_above(0.0, -80_000.0);
    let stops = (0..120).map(|stop| {
        from_above(f64::from(stop % 40 - 20) * 1500.0, f64::from(stop / 40 - 5) * 18_000.0).1
    });
    let triangles: usize = stops.sum();
    assert!(triangles > 3 * 2048 * 640, "the tour is too short: {triangles}");
    assert!(from_above(0.0, -80_000.0).0 == first);
}

#[test]
fn motion_is_interpolated_between_ticks() {
    let mut rig = Rig::new("convoy", &[], Vec::new());
    let before = rig.session.run().frame();
    rig.session.advance(1.25 / 120.0);
    let after = rig.session.run().frame();
    let share = |frame: &Frame| {
        let moved_m = |to: &Frame| (to.bodies[0].position_m - before.bodies[0].position_m).norm();
        moved_m(frame) / moved_m(&after)
    };
    assert!((share(&rig.session.frame()) - 0.25).abs() < 1e-6);
    assert!((share(&interpolate(&before, &after, 1.0)) - 1.0).abs() < 1e-9);
}
