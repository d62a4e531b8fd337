//! What a camera can see, and how large it looks.

use crate::geo::Vec3;
use crate::scene::Camera;

pub struct Frustum {
    pub eye_m: Vec3,
    pub forward: Vec3,
    /// The tangent of the angle from the middle of the picture to a corner.
    pub spread: f64,
    /// Pixels for each radian at the centre of the picture.
    pub focal_px: f64,
    /// Width over height.
    pub aspect: f64,
    /// Unit normals of its four sides, facing in.
    sides: [Vec3; 4],
}

impl Frustum {
    /// It takes in only `open_share` of the picture, from the top.
    pub fn new(camera: &Camera, [width, height]: [u32; 2], open_share: f64) -> Self {
        let focal = camera.focal_length();
        let aspect = f64::from(width) / f64::from(height);
        let sides = [
            [aspect, focal, 0.0],
            [aspect, -focal, 0.0],
            [1.0, 0.0, focal],
            [2.0 * open_share - 1.0, 0.0, -focal],
        ];
        Self {
            eye_m: camera.position_m,
            forward: camera.forward(),
            spread: aspect.hypot(1.0) / focal,
            focal_px: focal * f64::from(height) / 2.0,
            aspect,
            sides: sides.map(|side| camera.attitude * Vec3::from(side).normalize()),
        }
    }

    pub fn sees_ball(&self, centre_m: Vec3, radius_m: f64) -> bool {
        self.sides.iter().all(|side| side.dot(&(centre_m - self.eye_m)) > -radius_m)
    }

    pub fn sees_box(&self, low_m: Vec3, high_m: Vec3) -> bool {
        let (centre_m, half_m) = ((low_m + high_m) / 2.0 - self.eye_m, (high_m - low_m) / 2.0);
        self.sides.iter().all(|side| side.dot(&centre_m) + side.abs().dot(&half_m) > 0.0)
    }

    pub fn distance_to_box_m(&self, low_m: Vec3, high_m: Vec3) -> f64 {
        (self.eye_m - self.eye_m.sup(&low_m).inf(&high_m)).norm()
    }

    pub fn pixels_per_m(&self, at_m: Vec3) -> f64 {
        self.focal_px / (at_m - self.eye_m).norm().max(0.1)
    }

    /// Scaling an offset from the eye by this leaves it in the same place in the picture, but
    /// ahead of drawn ground that is a few pixels higher than the true ground.
    pub fn nearer(&self, by_px: f64) -> f64 {
        1.0 - by_px / self.focal_px
    }
}
