//! Making a request message from the path, the query string and the body.
//!
//! A name that the method does not have is refused, so that a misspelt field is not just ignored.

use axum::extract::RawPathParams;
use gps_platform::input::quoted;
use prost_reflect::{DynamicMessage, Kind, Value};
use serde_json::Map;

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
        message.set_field(field, Value::String(text.to_owned()));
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
        let fault = match track.path().to_string().as_str() {
            "." | "?" => format!("{source}: {cause}"),
            field => format!("{source}, at {field}: {cause}"),
        };
        // The error is cut short, since it may quote any amount of the caller's text.
        Refusal::invalid(fault.chars().take(300).collect())
    })
}
