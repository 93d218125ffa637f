//! The types of arguments, fields and results, as the Lua language server writes them.

use crate::api::Chapters;
use crate::api::declare::{Binding, Entry, Kind};

/// Each type, and the argument names that stand for it unless a form says otherwise.
const CONVENTIONS: &[(&str, &str)] = &[
    (
        "number",
        "a alignment alpha alphaEquation amount angle aspect axisX axisY axisZ b bottom channel count degrees \
        destination destinationAlpha diameter dt duration equation exponent eyeX eyeY eyeZ far first fov fraction \
        freq g gray h height i j last lat lat1 lat2 left length level limit lon lon1 lon2 m1 max maxLength min mode \
        near newOrientation number orientation page pan percent pitch port position positionIterations r radians \
        radius right score second seconds seed size source sourceAlpha start time top torque upX upY upZ \
        velocityIterations volume w width x x1 x2 y y1 y2 z z1 z2",
    ),
    (
        "string",
        "address base64 chunkName collection data elementType expression format fragmentProgram id key locale name \
        option path pattern preset project reason s separator title type url vertexProgram",
    ),
    ("boolean", "enabled immediate internal loop plain useDepth"),
    ("table", "base class date env list parameters state subject t table target targets utterance"),
    ("function", "callback comesBefore fail success"),
    ("vec2", "anchor anchorA anchorB direction force from impulse localPoint lowerLeft to upperRight worldPoint"),
    ("vec2[]", "points"),
    ("vec3", "angles axis dir forward offset origin point up"),
    ("body", "bodyA bodyB otherBody"),
    ("self", "c m other out v"),
    ("vec2|vec3", "vector"),
    ("string|number", "message string text"),
    ("string|number|boolean|function", "initial"),
    ("string|function", "code"),
    ("string|table|function", "easing options replacement"),
    ("function|number", "f"),
    ("string|file*", "file"),
    ("string|assets.key", "asset assetKey pack"),
    ("string|assets.key|image", "picture"),
    ("any", "default null value"),
];

/// The type of an argument in one of the entry's forms, such as `x` or `format: number`.
pub fn of_argument(chapters: &Chapters, entry: &Entry, argument: &'static str) -> Option<&'static str> {
    let written = argument.split_once(':').map(|(_, written)| written.trim());
    let conventional = || CONVENTIONS.iter().find(|(_, names)| names.split(' ').any(|name| name == argument));
    let known = written.or_else(|| Some(conventional()?.0)).map(|known| resolve_self(entry, known));
    // Any other is named after a class, as in `setContext(image)`, or a value, as in `physics.body(CIRCLE, radius)`.
    known.or_else(|| chapters.entries().filter(|other| other.name == argument).find_map(of_value))
}

/// The type of a field, a variable, a constant, an instance of a class or an operator's result.
pub fn of_value(entry: &Entry) -> Option<&'static str> {
    match entry.binding {
        Binding::Integer(_) => Some("number"),
        Binding::Text(_) => Some("string"),
        Binding::Class(class) => Some(class.name),
        _ => Some(entry.forms).filter(|written| !written.is_empty() && !is_callable(entry)),
    }
}

/// What a function or method returns, with commas between several results.
pub fn of_results(chapters: &Chapters, entry: &Entry) -> Option<&'static str> {
    if let Some((_, written)) = entry.forms.split_once("->") {
        return Some(resolve_self(entry, written.trim()));
    }
    // A constructor, such as `physics.body`, has the name of its class.
    let key = entry.owner_and_key().1;
    let is_class = chapters.entries().any(|other| other.name == key && matches!(other.binding, Binding::Class(_)));
    (is_class && entry.kind == Kind::Function).then_some(key)
}

fn resolve_self(entry: &Entry, lua_type: &'static str) -> &'static str {
    if lua_type == "self" { entry.owner_and_key().0 } else { lua_type }
}

fn is_callable(entry: &Entry) -> bool {
    matches!(entry.kind, Kind::Function | Kind::Method | Kind::Callback)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::forms;

    fn supported() -> impl Iterator<Item = &'static Entry> {
        crate::api::entries().filter(|entry| entry.supported)
    }

    #[test]
    fn every_argument_has_a_type() {
        let chapters = Chapters::codea();
        for entry in supported().filter(|entry| is_callable(entry)) {
            for argument in forms(entry).flat_map(|form| form.into_iter().take_while(|&argument| argument != "...")) {
                assert!(of_argument(&chapters, entry, argument).is_some(), "{argument} of {}", entry.name);
            }
        }
    }

    #[test]
    fn every_field_variable_and_constant_has_a_type() {
        let values = supported().filter(|entry| matches!(entry.kind, Kind::Field | Kind::Variable | Kind::Constant));
        let untyped: Vec<&str> = values.filter(|entry| of_value(entry).is_none()).map(|entry| entry.name).collect();
        assert!(untyped.is_empty(), "{untyped:?}");
    }
}
