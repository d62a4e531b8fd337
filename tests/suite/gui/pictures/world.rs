//! Cloud, trees, shadows, the sky, craters, lights and the user's own models.

use std::sync::Arc;

use talkon::geo::{Vec2, Vec3};
use talkon::render::{Band, Gpu, Image, OwnModels, Quality, World};
use talkon::scene::Camera;
use talkon::sim::{Crater, LaserFrame};
use talkon::terrain::land::Beam;

use super::{Studio, WHITE_HOT, columns_with, mean};

impl Studio {
    fn tank_from(&mut self, offset_m: Vec3, field_rad: f64, band: Band) -> Image {
        self.shoot(Camera::looking_at(self.tank_m + offset_m, self.tank_m, field_rad), band, 128).0
    }

    fn shows_hot_tank(&mut self, offset_m: Vec3) -> bool {
        let image = self.tank_from(offset_m, 60.0 / offset_m.norm(), Band::Infrared(WHITE_HOT));
        columns_with(&image, |level| level > 150) > 4
    }

    /// Its convoy would get into the pictures.
    fn with_one_tank(mut self) -> Self {
        let tank_m = self.tank_m;
        self.frame.bodies.retain(|body| (body.position_m - tank_m).norm() < 5.0);
        self
    }
}

fn round(index: u32, out_m: f64, up_m: f64) -> Vec3 {
    let angle_rad = 2.4 * f64::from(index);
    Vec3::new(angle_rad.cos() * out_m, angle_rad.sin() * out_m, up_m)
}

#[test]
fn broken_cloud_hides_a_tank_in_the_picture_where_it_does_from_the_sensors() {
    let weather = ["weather.cloud_base_ft=7000", "weather.cloud_oktas=3", "weather.wind_kt=30"];
    let mut studio = Studio::new(Quality::Low, &weather).with_one_tank();
    let (mut hidden, mut agreed) = (0, 0);
    for index in 0..60 {
        studio.frame.time_s = 7.0 * f64::from(index);
        let (offset_m, weather) =
            (round(index, 60.0 * f64::from(index), 3500.0), studio.world.site().weather);
        let is_hidden =
            weather.cloud_path_m(studio.tank_m + offset_m, studio.tank_m, studio.frame.time_s)
                > 0.0;
        hidden += u32::from(is_hidden);
        agreed += u32::from(is_hidden != studio.shows_hot_tank(offset_m));
    }
    // They can differ in a cloud's ragged fringe.
    assert!((12..48).contains(&hidden) && agreed >= 55, "{hidden} hidden, {agreed} agreed");
}

#[test]
fn trees_hide_a_tank_in_the_picture_where_they_do_from_the_sensors() {
    let open = Studio::new(Quality::Low, &[]);
    let corners =
        [[-200.0, -25.0], [200.0, -25.0], [200.0, -300.0], [-200.0, -300.0]].map(|corner_m| {
            let place =
                open.world.site().terrain.map().lat_lon(open.tank_m.xy() + Vec2::from(corner_m));
            [place.lat_deg, place.lon_deg]
        });
    let mut studio =
        Studio::new(Quality::Low, &[&format!("forests.Wood.outline={corners:?}")]).with_one_tank();
    // From near by, nothing but the drawn trees can hide it.
    let views = [(-1.0, 0.1, true), (1.0, 0.1, false), (-1.0, 2.0, false)];
    for (range_m, (north, rise, is_hidden)) in
        [400.0, 3000.0].into_iter().flat_map(|it| views.map(|view| (it, view)))
    {
        let offset_m = Vec3::new(0.0, north, rise + range_m / 20_000.0).normalize() * range_m;
        let screen = studio.world.site().terrain.screen(
            studio.tank_m + offset_m,
            studio.tank_m,
            Beam::Infrared,
        );
        assert_eq!(
            [screen.is_some(), !studio.shows_hot_tank(offset_m)],
            [is_hidden; 2],
            "{offset_m}"
        );
    }
}

#[test]
fn a_tank_casts_its_shadow_away_from_the_sun() {
    for (time, east) in [("08:00", -1.0), ("16:00", 1.0)] {
        let mut studio =
            Studio::new(Quality::Low, &[&format!("time_of_day='{time}'")]).with_one_tank();
        // From above, with north up and ten pixels to the metre.
        let camera =
            Camera::looking_at(studio.tank_m + Vec3::new(0.0, -0.1, 25.0), studio.tank_m, 1.0);
        let with_tank = studio.shoot(camera, Band::Visible, 280).0;
        studio.frame.bodies.clear();
        let bare = studio.shoot(camera, Band::Visible, 280).0;
        let darkened = |east: f64| {
            let pixels = (30..90).flat_map(|out| {
                (95..125).map(move |row| ((140.0 + east * f64::from(out)) as usize, row))
            });
            pixels
                .filter(|&(x, y)| {
                    f64::from(with_tank.pixel(x, y)[1]) < 0.75 * f64::from(bare.pixel(x, y)[1])
                })
                .count()
        };
        assert!(
            darkened(east) > darkened(-east) + 150,
            "{time}: {} and {}",
            darkened(east),
            darkened(-east)
        );
    }
}

#[test]
fn the_sky_follows_the_hour_the_date_and_the_visibility() {
    let sky = |overrides: &[&str]| {
        let mut studio = Studio::new(Quality::Low, overrides);
        let eye_m = Vec3::new(0.0, 0.0, 1500.0);
        let image = studio
            .shoot(
                Camera::looking_at(eye_m, eye_m + Vec3::new(-1.0, 0.0, 0.12), 0.1),
                Band::Visible,
                32,
            )
            .0;
        [0, 2].map(|channel| mean(&image, channel))
    };
    let ([red, blue], [hazy_red, _]) =
        (sky(&["weather.visibility_km=200"]), sky(&["weather.visibility_km=6"]));
    assert!(blue > red + 30.0 && hazy_red > red + 10.0, "{red} {blue} {hazy_red}");
    let [sunset_red, sunset_blue] = sky(&["time_of_day='17:55'"]);
    assert!(sunset_red > sunset_blue, "{sunset_red} {sunset_blue}");
    let [summer, winter] =
        ["date='2027-06-21'", "date='12-21'"].map(|date| sky(&["time_of_day='18:30'", date])[0]);
    assert!(summer > 150.0 && winter < 30.0, "{summer} {winter}");
}

#[test]
fn a_crater_stays_dark_to_the_eye_and_warm_to_the_flir() {
    let mut studio = Studio::new(Quality::Low, &[]);
    studio.frame.bodies.clear();
    studio.frame.time_s = 120.0;
    let [[bare, cold], [scarred, warm]] = [None, Some(studio.tank_m)].map(|at_m| {
        studio.frame.craters.extend(at_m.map(|position_m| Crater {
            position_m,
            blast_radius_m: 20.0,
            time_s: 0.0,
        }));
        [Band::Visible, Band::Infrared(WHITE_HOT)]
            .map(|band| mean(&studio.tank_from(Vec3::new(0.0, -300.0, 1000.0), 0.012, band), 1))
    });
    assert!(scarred < bare - 25.0 && warm > cold + 25.0, "{bare} {scarred} {cold} {warm}");
}

#[test]
fn goggles_show_the_ground_and_the_pointer_and_the_eye_shows_a_towns_lights() {
    let mut studio = Studio::new(Quality::Low, &["time_of_day='01:00'"]);
    let from_m = studio.tank_m + Vec3::new(2000.0, 0.0, 300.0);
    let beam = LaserFrame { from_m, spot_m: studio.tank_m, code: Default::default() };
    let [[dark, seen], [still_dark, pointed]] = [None, Some(beam)].map(|beam| {
        studio.frame.lasers.extend(beam);
        [Band::Visible, Band::Intensified]
            .map(|band| mean(&studio.tank_from(Vec3::new(0.0, -900.0, 500.0), 0.04, band), 1))
    });
    assert!(
        seen > 2.5 * dark && pointed > seen + 10.0 && still_dark == dark,
        "{dark} {seen} {pointed}"
    );
    let terrain = &studio.world.site().terrain;
    let town_m = terrain.on_ground(terrain.land().features().settlements[0].centre_m);
    let image = studio
        .shoot(
            Camera::looking_at(town_m + Vec3::new(0.0, -4000.0, 3000.0), town_m, 0.3),
            Band::Visible,
            256,
        )
        .0;
    assert!(image.pixels.iter().filter(|it| it[0] > 100).count() > 200);
}

#[test]
fn a_users_model_stands_in_for_a_tank_and_a_damaged_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let corners: [[f32; 3]; 4] =
        [[-1.0, 0.0, -1.0], [0.0, 0.0, 1.0], [1.0, 0.0, -1.0], [0.0, 1.0, 0.0]];
    let faces = [0, 1, 3, 1, 2, 3, 2, 0, 3].map(|at: usize| corners[at].map(f32::to_le_bytes));
    std::fs::write(folder.path().join("points.bin"), faces.as_flattened().as_flattened()).unwrap();
    let model = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 1, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 9, "type": "VEC3", "min": [-1, 0, -1], "max": [1, 1, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": 108}], "buffers": [{"uri": "points.bin", "byteLength": 108}]}"#;
    std::fs::write(folder.path().join("Tank.gltf"), model).unwrap();
    let damaged = [
        ("\"count\": 9", "\"count\": 90"),
        ("\"count\": 9", "\"count\": 0"),
        ("{\"mesh\": 0}", "{\"mesh\": 0, \"children\": [0]}"),
        ("VEC3", "VEC2"),
        ("}", ""),
    ];
    for (index, (good, bad)) in damaged.into_iter().enumerate() {
        std::fs::write(folder.path().join(format!("bad{index}.gltf")), model.replace(good, bad))
            .unwrap();
    }
    let mut problems = Vec::new();
    let own_models = Arc::new(OwnModels::load(folder.path(), |it| problems.push(it.to_string())));
    assert!(
        problems.len() == damaged.len() && problems.iter().all(|it| it.contains("bad")),
        "{problems:?}"
    );

    let mut studio = Studio::new(Quality::Low, &[]);
    let purple = |studio: &mut Studio| {
        let image = studio.tank_from(Vec3::new(5.0, -15.0, 8.0), 0.6, Band::Visible);
        image.pixels.iter().filter(|it| it[0] > 90 && it[1] < 30 && it[2] > 90).count()
    };
    assert_eq!(purple(&mut studio), 0);
    studio.gpu = Gpu { own_models, ..studio.gpu };
    studio.world = World::new(&studio.gpu, studio.world.site().clone());
    assert!(purple(&mut studio) > 300);
}
