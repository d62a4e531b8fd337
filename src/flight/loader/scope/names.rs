//! One spelling for each property.

/// Where JSBSim's own properties lie in FlightGear's tree. A name with no leading slash starts here.
const HOME: [&str; 2] = ["fdm", "jsbsim"];

/// With no leading slash if it is under JSBSim's home, and with no index of 0.
/// `engine` is what `#` stands for.
pub fn canonical(name: &str, engine: Option<usize>) -> String {
    let is_plain = |step: &[u8]| !step.is_empty() && !step.iter().any(|it| b"#[. ".contains(it));
    if name.as_bytes().split(|&byte| byte == b'/').all(is_plain) && name.trim() == name {
        return name.to_owned();
    }
    let name = name.trim().replace('#', &engine.map_or("#".into(), |index| index.to_string()));
    let name = name.replace("[0]", "");
    let mut steps = if name.starts_with('/') { Vec::new() } else { HOME.to_vec() };
    for step in name.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            step => steps.push(step),
        }
    }
    match steps.strip_prefix(&HOME) {
        Some(within) => within.join("/"),
        None => format!("/{}", steps.join("/")),
    }
}

/// The same path from the other root.
pub fn twin(name: &str) -> String {
    name.strip_prefix('/').map_or_else(|| format!("/{name}"), String::from)
}

/// The property that a component's `name` makes.
pub fn of_component(name: &str) -> String {
    match name.contains('/') {
        true => name.to_owned(),
        false => format!("fcs/{}", of_function(&name.to_lowercase())),
    }
}

pub fn of_function(name: &str) -> String {
    name.replace(char::is_whitespace, "-")
}
