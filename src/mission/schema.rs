//! The JSON Schema of a mission file.

use serde_json::{Map, Value, json};

use super::file::MissionFile;
use super::models::BUNDLED_MODELS;
use super::shape::{Field, Kind, Typed};

impl Kind {
    pub fn of_a_mission() -> Self {
        MissionFile::kind()
    }

    fn schema(&self) -> Value {
        let text = json!({"type": "string"});
        let list = |items: Value| json!({"type": "array", "items": items});
        match self {
            Self::Number => json!({"type": "number"}),
            Self::Pair => {
                json!({"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2})
            }
            Self::Flag => json!({"type": "boolean"}),
            Self::Text => text,
            Self::Texts => json!({"anyOf": [text, list(text.clone())]}),
            Self::Word(words) => json!({"enum": words}),
            Self::Position => {
                let number = json!({"type": "number"});
                let offset = json!({
                    "type": "object",
                    "properties": {"from": {}, "bearing_deg": number, "distance_m": number},
                    "required": ["from", "bearing_deg", "distance_m"],
                    "additionalProperties": false,
                });
                json!({"anyOf": [Self::Pair.schema(), text, offset]})
            }
            Self::Route => {
                let positions = list(Self::Position.schema());
                let by_road = json!({
                    "type": "object",
                    "properties": {"by_road": positions},
                    "required": ["by_road"],
                    "additionalProperties": false,
                });
                json!({"anyOf": [positions, text, by_road]})
            }
            Self::Table(fields) => {
                let each = fields.iter().map(|field| (field.name.to_string(), field.schema()));
                let properties: Map<_, _> = each.collect();
                json!({"type": "object", "properties": properties, "additionalProperties": false})
            }
            Self::Named(each) => json!({"type": "object", "additionalProperties": each.schema()}),
            Self::Models => by_example(&toml::from_str(BUNDLED_MODELS).unwrap_or_default()),
        }
    }
}

impl Field {
    fn schema(&self) -> Value {
        let mut schema = self.kind.schema();
        schema["description"] = self.about.into();
        if !self.default.is_empty() {
            schema["default"] = serde_json::from_str(self.default).unwrap_or(self.default.into());
        }
        schema
    }
}

/// Tables of models are open, since a mission can add kinds to them.
fn by_example(example: &Value) -> Value {
    match example {
        Value::Object(table) => {
            let each = table.iter().map(|(key, value)| (key.clone(), by_example(value)));
            json!({"type": "object", "properties": each.collect::<Map<_, _>>()})
        }
        Value::Number(_) => json!({"type": "number"}),
        Value::Null | Value::Bool(_) | Value::String(_) | Value::Array(_) => json!({}),
    }
}

/// For the completion and checking of missions in a text editor.
pub fn json_schema() -> String {
    let mut schema = Kind::of_a_mission().schema();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Talkon mission".into();
    schema["required"] = json!(["terrain"]);
    format!("{schema:#}\n")
}
