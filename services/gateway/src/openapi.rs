//! The OpenAPI 3.1 document.

use gps_proto::v1::Access;
use prost_reflect::FieldDescriptor;
use serde_json::{Value, json};

use crate::route::{Body, Route};
use crate::schema::{Schemas, described};

pub(crate) fn document(routes: &[Route]) -> Value {
    let mut schemas = Schemas::default();
    let mut paths = json!({});
    for route in routes {
        paths[&route.path][route.verb.as_str().to_lowercase()] = operation(route, &mut schemas);
    }
    let error = json!({
        "type": "object",
        "required": ["code", "message"],
        "properties": {
            "code": {"type": "string", "description": "gRPC's name for it, such as NOT_FOUND."},
            "message": {"type": "string", "description": "The cause, for a person to read."},
        },
    });
    schemas.0.insert("Error".to_owned(), error);
    let tags = gps_proto::pool().services().map(|service| {
        described(json!({"name": service.name()}), &service.parent_file(), service.path())
    });
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Global Player Service",
            "version": env!("CARGO_PKG_VERSION"),
            "license": {"name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE")},
        },
        "tags": tags.collect::<Value>(),
        "paths": paths,
        "components": {
            "schemas": schemas.0,
            "securitySchemes": {"login": {"type": "http", "scheme": "bearer", "bearerFormat": "JWT"}},
        },
    })
}

fn operation(route: &Route, schemas: &mut Schemas) -> Value {
    let method = &route.method;
    let mut parameter = |field: &FieldDescriptor, place: &str| {
        let schema = schemas.field(field);
        json!({"name": field.json_name(), "in": place, "required": place == "path", "schema": schema})
    };
    let mut parameters: Vec<_> =
        route.path_fields.iter().map(|field| parameter(field, "path")).collect();
    parameters.extend(route.query_fields.iter().map(|field| parameter(field, "query")));

    let (kind, meaning) = match method.is_server_streaming() {
        _ if route.download.is_some() => ("application/octet-stream", "The file."),
        true => ("text/event-stream", "Server-sent events. Each has this schema."),
        false => ("application/json", "Done."),
    };
    let content = match route.download {
        Some(_) => file(),
        None if method.is_server_streaming() => {
            json!({"schema": event(schemas.answer(&method.output()))})
        }
        None => json!({"schema": schemas.answer(&method.output())}),
    };
    let error = json!({"schema": {"$ref": "#/components/schemas/Error"}});
    let mut operation = json!({
        "operationId": method.name(),
        "tags": [method.parent_service().name()],
        "x-access": route.access.as_str_name(),
        "security": match route.access {
            // Generated clients take an optional login for a required one, and these are how one is got.
            Access::Anyone if matches!(method.name(), "LogIn" | "Refresh") => json!([]),
            Access::Anyone => json!([{}, {"login": []}]),
            _ => json!([{"login": []}]),
        },
        "parameters": parameters,
        "responses": {
            "200": {"description": meaning, "content": {kind: content}},
            "default": {"description": "Refused, or failed.", "content": {"application/json": error}},
        },
    });
    match route.body {
        Body::None => {}
        Body::Json => {
            let schema = schemas.body(&method.input(), &route.path_fields);
            operation["requestBody"] = json!({"content": {"application/json": {"schema": schema}}});
        }
        Body::Upload { .. } => {
            operation["requestBody"] =
                json!({"required": true, "content": {"application/octet-stream": file()}});
        }
    }
    described(operation, &method.parent_file(), method.path())
}

/// OpenAPI 3.1 needs no schema for a file, but generators of clients do.
fn file() -> Value {
    json!({"schema": {"type": "string", "format": "binary"}})
}

/// One server-sent event, whose data is this message as JSON.
fn event(message: Value) -> Value {
    let data = json!({"anyOf": [message, {"$ref": "#/components/schemas/Error"}]});
    json!({
        "type": "object",
        "required": ["data"],
        "properties": {
            "id": {"type": "string", "description": "Its number, if it has one. `Last-Event-ID` resumes after it."},
            "event": {"type": "string", "description": "`error` if the data is an Error, which ends the stream."},
            "data": {"type": "string", "contentMediaType": "application/json", "contentSchema": data},
        },
    })
}
