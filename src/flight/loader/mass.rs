//! `<mass_balance>`, and the tanks of `<propulsion>`.

use nalgebra::Matrix3;

use super::Loaded;
use super::scope::Scope;
use crate::flight::physics::mass::{Masses, PointMass, Tank};
use crate::flight::source::{Element, Quantity};
use crate::geo::Vec3;
use crate::geo::math::square;

const MAX_MASSES: usize = 256;

/// The masses before the systems have had their say.
pub struct Declared {
    inertia_slug_ft2: Matrix3<f64>,
    centre_in: Vec3,
    gyrations_ft2: Vec<Vec3>,
    pub tanks: Vec<Tank>,
}

fn weight_name(index: usize) -> String {
    format!("inertia/pointmass-weight-lbs[{index}]")
}

fn location_names(index: usize) -> [String; 3] {
    ["X", "Y", "Z"].map(|axis| format!("inertia/pointmass-location-{axis}-inches[{index}]"))
}

fn tank_name(index: usize, leaf: &str) -> String {
    format!("propulsion/tank[{index}]/{leaf}")
}

pub fn declare(root: &Element, scope: &mut Scope<'_>) -> Loaded<Declared> {
    let section = root.required("mass_balance")?;
    let empty = section.required("emptywt")?;
    let empty_lb = empty.measure(Quantity::Pounds)?;
    if empty_lb <= 0.0 {
        return Err(empty.problem("the empty weight must be more than zero"));
    }
    scope.declare("inertia/empty-weight-lbs", empty_lb);
    let tanks: Vec<&Element> = root.all("propulsion").flat_map(|it| it.all("tank")).collect();
    if tanks.len() + section.all("pointmass").count() > MAX_MASSES {
        let message = format!("an aircraft may have at most {MAX_MASSES} tanks and point masses");
        return Err(section.problem(message));
    }
    let mut gyrations_ft2 = Vec::new();
    for (index, point) in section.all("pointmass").enumerate() {
        scope.declare(&weight_name(index), point.required("weight")?.measure(Quantity::Pounds)?);
        let location_in = point.required("location")?.triplet(Quantity::Inches)?;
        scope.declare_vector(&location_names(index), location_in);
        gyrations_ft2.push(point.child("form").map_or(Ok(Vec3::zeros()), gyration_ft2)?);
    }
    let centre = section.all("location").find(|location| location.attribute("name") == Some("CG"));
    let centre =
        centre.ok_or_else(|| section.problem("<mass_balance> needs a <location name=\"CG\">"))?;
    Ok(Declared {
        inertia_slug_ft2: inertia_slug_ft2(section)?,
        centre_in: centre.triplet(Quantity::Inches)?,
        gyrations_ft2,
        tanks: (0..).zip(tanks).map(|(index, it)| tank(it, index, scope)).collect::<Loaded<_>>()?,
    })
}

fn inertia_slug_ft2(section: &Element) -> Loaded<Matrix3<f64>> {
    let part = |name| section.measure_or(name, Quantity::SlugFeetSquared, 0.0);
    let (xx, yy, zz) = (part("ixx")?, part("iyy")?, part("izz")?);
    // The products are given in the structural frame, whose x and z are the body's reversed.
    let sign =
        if section.attribute("negated_crossproduct_inertia") == Some("false") { 1.0 } else { -1.0 };
    let (xy, xz, yz) = (sign * part("ixy")?, -sign * part("ixz")?, sign * part("iyz")?);
    let inertia = Matrix3::new(xx, xy, xz, xy, yy, yz, xz, yz, zz);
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

fn tank(element: &Element, index: usize, scope: &mut Scope<'_>) -> Loaded<Tank> {
    element.allow(&["temperature", "standpipe", "type"]);
    let capacity_lb = element.measure_or("capacity", Quantity::Pounds, 0.0)?;
    let contents_lb = element.measure_or("contents", Quantity::Pounds, 0.0)?;
    if contents_lb < 0.0 || capacity_lb != 0.0 && contents_lb > capacity_lb {
        return Err(element.problem("a tank's contents must be between zero and its capacity"));
    }
    let (contents_lb, capacity_lb) = (contents_lb.min(capacity_lb), capacity_lb.max(1e-5));
    let full_location_in = element.required("location")?.triplet(Quantity::Inches)?;
    let drain = element.child("drain_location").map(|it| it.triplet(Quantity::Inches));
    let density = element.measure_or("density", Quantity::PoundsPerGallon, 6.6)?;
    let radius_ft = element.measure_or("radius", Quantity::Inches, 0.0)? / 12.0;
    let priority = element.number_or("priority", 1.0)?;
    let tank = Tank {
        contents_lb: scope.share_writable(&tank_name(index, "contents-lbs"), contents_lb),
        priority: scope.share_writable(&tank_name(index, "priority"), priority),
        holds_fuel: element.attribute("type") == Some("FUEL"),
        capacity_lb,
        unusable_lb: element.measure_or("unusable-volume", Quantity::Gallons, 0.0)? * density,
        full_location_in,
        empty_location_in: drain.unwrap_or(Ok(full_location_in))?,
        gyration_ft2: 0.4 * square(radius_ft) * element.number_or("inertia_factor", 1.0)?,
    };
    let contents = scope.get(&tank_name(index, "contents-lbs"));
    let percent = scope.graph.scale(contents, 100.0 / capacity_lb);
    scope.define(&tank_name(index, "pct-full"), percent);
    scope.define_constant(&tank_name(index, "density-lbs_per_gal"), density);
    scope.declare(&tank_name(index, "external-flow-rate-pps"), 0.0);
    Ok(tank)
}

pub fn connect(declared: Declared, scope: &mut Scope<'_>) -> Masses {
    let centre_in = declared.centre_in;
    let mut points = vec![PointMass {
        weight_lb: scope.output("inertia/empty-weight-lbs"),
        location_in: [centre_in.x, centre_in.y, centre_in.z].map(|part| scope.graph.register(part)),
        gyration_ft2: Vec3::zeros(),
    }];
    let mut driven = scope.is_written("inertia/empty-weight-lbs");
    for (index, gyration_ft2) in declared.gyrations_ft2.into_iter().enumerate() {
        let (weight, location) = (weight_name(index), location_names(index));
        driven |= location.iter().chain([&weight]).any(|name| scope.is_written(name));
        let (weight_lb, location_in) = (scope.output(&weight), scope.output_vector(&location));
        points.push(PointMass { weight_lb, location_in, gyration_ft2 });
    }
    for (index, tank) in declared.tanks.iter().enumerate() {
        driven |= scope.is_written(&tank_name(index, "contents-lbs"));
        if scope.is_written(&tank_name(index, "external-flow-rate-pps")) {
            driven = true;
            transfer_fuel(index, tank, scope);
        }
    }
    scope.store_slots();
    Masses {
        empty_inertia_slug_ft2: declared.inertia_slug_ft2,
        points,
        tanks: declared.tanks,
        driven,
    }
}

fn transfer_fuel(index: usize, tank: &Tank, scope: &mut Scope<'_>) {
    let name = tank_name(index, "contents-lbs");
    let (contents, step_s) = (scope.get(&name), scope.get("simulation/dt"));
    let flow = scope.get(&tank_name(index, "external-flow-rate-pps"));
    let added = scope.graph.multiply(flow, step_s);
    let contents = scope.graph.add(contents, added);
    let contents = scope.graph.limit_between(contents, 0.0, tank.capacity_lb);
    scope.define(&name, contents);
}
