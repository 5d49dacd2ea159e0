//! Making a request message from the path, the query string and the body.
//!
//! A name that the method does not have is refused, so that a misspelt field is not just ignored.

use axum::extract::RawPathParams;
use gps_platform::input::quoted;
use prost_reflect::{DynamicMessage, Kind, MessageDescriptor, Value};
use serde_json::Map;
use serde_path_to_error::{Path, Segment};

use crate::refusal::Refusal;
use crate::route::{Body, Route};

pub(crate) fn build(
    route: &Route,
    path: &RawPathParams,
    query: &str,
    body: &[u8],
) -> Result<DynamicMessage, Refusal> {
    let parameters = parameters(route, query)?;
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    let mut message = if matches!(route.body, Body::Json) && !body.trim_ascii().is_empty() {
        let mut json = serde_json::Deserializer::from_slice(body);
        let message = from_json(route, &mut json, "the JSON body")?;
        json.end().map_err(|cause| Refusal::invalid(format!("the JSON body: {cause}")))?;
        message
    } else {
        from_json(route, serde_json::Value::Object(parameters), "the query")?
    };
    for (field, (_, text)) in route.path_fields.iter().zip(path) {
        let value = match field.kind() {
            Kind::Int32 => Value::I32(text.parse().map_err(|_| {
                Refusal::invalid(format!("the {} {} is not a number", field.name(), quoted(text)))
            })?),
            _ => Value::String(text.to_owned()),
        };
        message.set_field(field, value);
    }
    Ok(message)
}

/// The query string as JSON. Proto3 JSON reads numbers and enums from strings, but not booleans.
fn parameters(route: &Route, query: &str) -> Result<Map<String, serde_json::Value>, Refusal> {
    let mut parameters = Map::new();
    for (name, text) in form_urlencoded::parse(query.as_bytes()) {
        let fields = &route.query_fields;
        let Some(field) =
            fields.iter().find(|field| field.json_name() == name || field.name() == name)
        else {
            let known: Vec<&str> = fields.iter().map(|field| field.json_name()).collect();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            let cause =
                format!("there is no parameter {}; this route takes {known}", quoted(&name));
            return Err(Refusal::invalid(cause));
        };
        let value = match (field.kind(), text.parse::<bool>()) {
            _ if text.is_empty() => continue,
            (Kind::Bool, Ok(flag)) => flag.into(),
            _ => text.into(),
        };
        if parameters.insert(field.json_name().to_owned(), value).is_some() {
            return Err(Refusal::invalid(format!("the parameter {name} is given twice")));
        }
    }
    Ok(parameters)
}

fn from_json<'de>(
    route: &Route,
    json: impl serde::Deserializer<'de>,
    source: &str,
) -> Result<DynamicMessage, Refusal> {
    let mut track = serde_path_to_error::Track::new();
    let json = serde_path_to_error::Deserializer::new(json, &mut track);
    DynamicMessage::deserialize(route.method.input(), json).map_err(|cause| {
        let path = track.path();
        let fault = match path.to_string().as_str() {
            "." | "?" => format!("{source}: {cause}"),
            field => format!("{source}, at {field}: {cause}"),
        };
        let choices = choices(route.method.input(), &path).unwrap_or_default();
        // The error is cut short, since it may quote any amount of the caller's text.
        Refusal::invalid(fault.chars().take(300).chain(choices.chars()).collect())
    })
}

/// The values to choose from, if the field at this path is of an enum.
fn choices(message: MessageDescriptor, path: &Path) -> Option<String> {
    let mut kind = Kind::Message(message);
    for segment in path {
        if let Segment::Map { key } = segment {
            let message = kind.as_message()?;
            kind = message.get_field_by_json_name(key).or(message.get_field_by_name(key))?.kind();
        }
    }
    let values = Vec::from_iter(kind.as_enum()?.values());
    let names =
        values.iter().map(|value| value.name()).filter(|name| !name.ends_with("UNSPECIFIED"));
    Some(format!("; give one of {}", Vec::from_iter(names).join(", ")))
}
