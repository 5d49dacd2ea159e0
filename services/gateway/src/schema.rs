//! JSON Schema for messages, as proto3 JSON prints them.

use prost_reflect::{FieldDescriptor, FileDescriptor, Kind, MessageDescriptor};
use serde_json::{Map, Value, json};

/// The schemas that a document refers to, by name.
#[derive(Default)]
pub(crate) struct Schemas(pub(crate) Map<String, Value>);

impl Schemas {
    /// A reference to an answer's schema, in which every field that is always printed is required.
    pub(crate) fn answer(&mut self, message: &MessageDescriptor) -> Value {
        let name = message.name();
        if !self.0.contains_key(name) {
            // A placeholder goes in first, so that a message that contains itself does not recurse for ever.
            self.0.insert(name.to_owned(), Value::Null);
            let mut schema = self.object(message, &[]);
            let printed = message.fields().filter(|field| !field.supports_presence());
            schema["required"] = printed.map(|field| field.json_name().to_owned()).collect();
            self.0[name] = schema;
        }
        json!({"$ref": format!("#/components/schemas/{name}")})
    }

    /// The schema of a request's body, which need not repeat what the path gives.
    pub(crate) fn body(
        &mut self,
        message: &MessageDescriptor,
        in_path: &[FieldDescriptor],
    ) -> Value {
        let mut schema = self.object(message, in_path);
        schema["additionalProperties"] = false.into();
        schema
    }

    fn object(&mut self, message: &MessageDescriptor, except: &[FieldDescriptor]) -> Value {
        let fields = message.fields().filter(|field| !except.contains(field));
        let properties: Map<_, _> =
            fields.map(|field| (field.json_name().to_owned(), self.field(&field))).collect();
        let schema = json!({"type": "object", "properties": properties});
        described(schema, &message.parent_file(), message.path())
    }

    pub(crate) fn field(&mut self, field: &FieldDescriptor) -> Value {
        let item = match field.kind() {
            Kind::String => json!({"type": "string"}),
            Kind::Bool => json!({"type": "boolean"}),
            Kind::Bytes => json!({"type": "string", "contentEncoding": "base64"}),
            Kind::Double | Kind::Float => json!({"type": "number"}),
            Kind::Int32 | Kind::Sint32 | Kind::Sfixed32 => {
                json!({"type": "integer", "format": "int32"})
            }
            Kind::Uint32 | Kind::Fixed32 => json!({"type": "integer", "minimum": 0}),
            Kind::Int64 | Kind::Sint64 | Kind::Sfixed64 | Kind::Uint64 | Kind::Fixed64 => {
                json!({"type": "string", "pattern": "^-?[0-9]+$"})
            }
            Kind::Enum(values) => {
                let names: Value = values.values().map(|value| value.name().to_owned()).collect();
                json!({"type": "string", "enum": names})
            }
            Kind::Message(message) if message.full_name() == "google.protobuf.Timestamp" => {
                json!({"type": "string", "format": "date-time"})
            }
            Kind::Message(message) => self.answer(&message),
        };
        let schema = if field.is_list() { json!({"type": "array", "items": item}) } else { item };
        described(schema, &field.parent_file(), field.path())
    }
}

/// Gives an object the comment that stands before the element at this path in a proto file.
pub(crate) fn described(mut object: Value, file: &FileDescriptor, path: &[i32]) -> Value {
    let mut places =
        file.file_descriptor_proto().source_code_info.iter().flat_map(|info| &info.location);
    let comment =
        places.find(|place| place.path == path).and_then(|place| place.leading_comments.as_ref());
    if let Some(comment) = comment {
        object["description"] = comment.split_whitespace().collect::<Vec<_>>().join(" ").into();
    }
    object
}
