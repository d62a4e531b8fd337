//! `<mass_balance>`.

use nalgebra::Matrix3;

use super::scope::Scope;
use super::{Loaded, fuel};
use crate::flight::physics::mass::{Masses, PointMass};
use crate::flight::source::{Element, Quantity};
use crate::geo::Vec3;
use crate::geo::math::square;

const MAX_MASSES: usize = 256;

/// The masses before the systems have had their say.
pub struct Declared<'a> {
    inertia_slug_ft2: Matrix3<f64>,
    centre_in: Vec3,
    gyrations_ft2: Vec<Vec3>,
    pub tanks: Vec<fuel::Declared<'a>>,
}

fn weight_name(index: usize) -> String {
    format!("inertia/pointmass-weight-lbs[{index}]")
}

fn location_names(index: usize) -> [String; 3] {
    ["X", "Y", "Z"].map(|axis| format!("inertia/pointmass-location-{axis}-inches[{index}]"))
}

pub fn declare<'a>(root: &'a Element, scope: &mut Scope<'a>) -> Loaded<Declared<'a>> {
    let section = root.required("mass_balance")?;
    let empty = section.required("emptywt")?;
    let empty_lb = empty.measure(Quantity::Pounds)?;
    if empty_lb <= 0.0 {
        return Err(empty.problem("the empty weight must be more than zero"));
    }
    scope.offer_constant("inertia/empty-weight-lbs", empty_lb);
    let tanks: Vec<&Element> = root.all("propulsion").flat_map(|it| it.all("tank")).collect();
    if tanks.len() + section.all("pointmass").count() > MAX_MASSES {
        let message = format!("an aircraft may have at most {MAX_MASSES} tanks and point masses");
        return Err(section.problem(message));
    }
    let (mut gyrations_ft2, mut inertia_slug_ft2) = (Vec::new(), empty_inertia_slug_ft2(section)?);
    for (index, point) in section.all("pointmass").enumerate() {
        scope.declare(&weight_name(index), point.required("weight")?.measure(Quantity::Pounds)?);
        let location_in = point.required("location")?.triplet(Quantity::Inches)?;
        scope.declare_vector(&location_names(index), location_in);
        gyrations_ft2.push(point.child("form").map_or(Ok(Vec3::zeros()), gyration_ft2)?);
        // A point mass has a shape, or else an inertia of its own that never changes.
        let own_slug_ft2 = written_inertia_slug_ft2(point)?;
        if point.child("form").is_none() {
            inertia_slug_ft2 += own_slug_ft2;
        }
    }
    let centre = section.location("CG");
    let centre =
        centre.ok_or_else(|| section.problem("<mass_balance> needs a <location name=\"CG\">"))?;
    Ok(Declared {
        inertia_slug_ft2,
        centre_in: centre.triplet(Quantity::Inches)?,
        gyrations_ft2,
        tanks: (0..)
            .zip(tanks)
            .map(|(index, it)| fuel::declare(it, index, scope))
            .collect::<Loaded<_>>()?,
    })
}

fn written_inertia_slug_ft2(section: &Element) -> Loaded<Matrix3<f64>> {
    let part = |name| section.measure_or(name, Quantity::SlugFeetSquared, 0.0);
    let (xx, yy, zz) = (part("ixx")?, part("iyy")?, part("izz")?);
    // The products are given in the structural frame, whose x and z are the body's reversed.
    let sign =
        if section.attribute("negated_crossproduct_inertia") == Some("false") { 1.0 } else { -1.0 };
    let (xy, xz, yz) = (sign * part("ixy")?, -sign * part("ixz")?, sign * part("iyz")?);
    Ok(Matrix3::new(xx, xy, xz, xy, yy, yz, xz, yz, zz))
}

fn empty_inertia_slug_ft2(section: &Element) -> Loaded<Matrix3<f64>> {
    let inertia = written_inertia_slug_ft2(section)?;
    let (xx, yy, xy) = (inertia.m11, inertia.m22, inertia.m12);
    if xx <= 0.0 || xx * yy <= xy * xy || inertia.determinant() <= 0.0 {
        return Err(
            section.problem("<ixx>, <iyy> and <izz> must be positive, and outweigh the products")
        );
    }
    Ok(inertia)
}

fn gyration_ft2(form: &Element) -> Loaded<Vec3> {
    let radius_squared = square(form.measure_or("radius", Quantity::Feet, 0.0)?);
    let length_squared = square(form.measure_or("length", Quantity::Feet, 0.0)?);
    let along_x = |axial: f64| {
        let across = axial / 2.0 + length_squared / 12.0;
        Vec3::new(axial, across, across)
    };
    match form.required_attribute("shape")? {
        "tube" => Ok(along_x(radius_squared)),
        "cylinder" => Ok(along_x(radius_squared / 2.0)),
        "sphere" => Ok(Vec3::repeat(radius_squared * 2.0 / 3.0)),
        "ball" => Ok(Vec3::repeat(radius_squared * 2.0 / 5.0)),
        other => Err(form
            .problem(format!("a point mass cannot have the shape `{other}`"))
            .suggest_among(other, ["tube", "cylinder", "sphere", "ball"])),
    }
}

pub fn connect(root: &Element, declared: Declared<'_>, scope: &mut Scope<'_>) -> Loaded<Masses> {
    let centre_in = declared.centre_in;
    let mut points = vec![PointMass {
        weight_lb: scope.output("inertia/empty-weight-lbs"),
        location_in: [centre_in.x, centre_in.y, centre_in.z].map(|part| scope.graph.register(part)),
        gyration_ft2: Vec3::zeros(),
    }];
    let mut driven = false;
    for (index, gyration_ft2) in declared.gyrations_ft2.into_iter().enumerate() {
        let (weight, location) = (weight_name(index), location_names(index));
        driven |= location.iter().chain([&weight]).any(|name| scope.is_written(name));
        let (weight_lb, location_in) = (scope.output(&weight), scope.output_vector(&location));
        points.push(PointMass { weight_lb, location_in, gyration_ft2 });
    }
    let (tanks, moves_fuel) = fuel::connect(root, &declared.tanks, scope)?;
    scope.store_slots();
    let empty_inertia_slug_ft2 = declared.inertia_slug_ft2;
    Ok(Masses { empty_inertia_slug_ft2, points, tanks, driven: driven || moves_fuel })
}
