//! The API reference, made from the OpenAPI document.

use maud::{Markup, html};
use serde_json::Value;

use crate::layout::Page;

pub(super) fn page(document: &Value) -> Page {
    let operations: Vec<(&String, &String, &Value)> = members(&document["paths"])
        .flat_map(|(path, verbs)| members(verbs).map(move |(verb, one)| (path, verb, one)))
        .collect();
    let of = |tag: &Value| {
        Vec::from_iter(operations.iter().filter(|(.., one)| one["tags"][0] == tag["name"]))
    };
    let tags: Vec<&Value> = items(&document["tags"]).filter(|tag| !of(tag).is_empty()).collect();
    let mut schemas = Vec::from_iter(members(&document["components"]["schemas"]));
    schemas.sort_by_key(|&(name, _)| name);
    let content = html! {
        nav.tabs aria-label="Services" {
            @for tag in &tags { a href={ "#api-" (text(&tag["name"])) } { (text(&tag["name"])) } }
            a href="#messages" { "Messages" }
        }
        @for tag in &tags {
            section.reference id={ "api-" (text(&tag["name"])) } {
                h2 { (text(&tag["name"])) }
                p { (prose(tag)) }
                @for (path, verb, one) in of(tag) { (operation(path, verb, one)) }
            }
        }
        section.reference id="messages" {
            h2 { "Messages" }
            @for (name, schema) in schemas {
                h3 id=(name) { (name) }
                @if schema["description"].is_string() { p { (prose(schema)) } }
                (fields(members(&schema["properties"]).map(|(name, field)| (name.as_str(), field))))
            }
        }
    };
    let lead = html! {
        "Each route is also a gRPC method on this port. A login is sent as "
        code { "Authorization: Bearer ACCESS_TOKEN" } ", and a refusal is an " a href="#Error" { "Error" }
        ". Tools can read " a href="/openapi.json" { "openapi.json" } "."
    };
    Page::new("API reference", content).lead(lead)
}

fn operation(path: &str, verb: &str, one: &Value) -> Markup {
    let access = text(&one["x-access"]).trim_start_matches("ACCESS_").to_lowercase();
    let parameters = items(&one["parameters"]).map(|each| (text(&each["name"]), &each["schema"]));
    html! {
        details id={ "api-" (text(&one["operationId"])) } {
            summary { b.verb { (verb.to_uppercase()) } " " code { (path) } " " span.mark { (access) } }
            p { b { (text(&one["operationId"])) ". " } (prose(one)) }
            @if items(&one["parameters"]).next().is_some() { h3 { "Parameters" } (fields(parameters)) }
            @for (media, body) in members(&one["requestBody"]["content"]) {
                h3 { "Body, as " (media) }
                (fields(members(&body["schema"]["properties"]).map(|(name, field)| (name.as_str(), field))))
            }
            @for (media, answer) in members(&one["responses"]["200"]["content"]) {
                p { "It answers " (media) @if answer["schema"].is_object() { ": " (kind(&answer["schema"])) } "." }
            }
        }
    }
}

fn fields<'a>(fields: impl Iterator<Item = (&'a str, &'a Value)>) -> Markup {
    html! {
        dl { @for (name, field) in fields {
            dt { code { (name) } " " span.mark { (kind(field)) } }
            dd { (prose(field)) }
        } }
    }
}

fn kind(schema: &Value) -> Markup {
    html! {
        @if let Some((_, name)) = text(&schema["$ref"]).rsplit_once('/') {
            a href={ "#" (name) } { (name) }
        } @else if schema["items"].is_object() {
            "list of " (kind(&schema["items"]))
        } @else if schema["enum"].is_array() {
            (Vec::from_iter(items(&schema["enum"]).map(text)).join(" | "))
        } @else if schema["format"] == "date-time" {
            "date-time"
        } @else {
            (text(&schema["type"]))
        }
    }
}

/// Something's description, in which backticks mark code.
fn prose(described: &Value) -> Markup {
    html! {
        @for (place, part) in text(&described["description"]).split('`').enumerate() {
            @if place % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}
