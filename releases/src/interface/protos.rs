//! The methods, routes, fields and enum values of `gps.v1`, from its descriptors.

use std::fs;
use std::path::Path;

use prost_reflect::{FieldDescriptor, Kind, MethodDescriptor};

pub(super) fn describe(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder.join("gps/v1")).unwrap().map(|file| file.unwrap().path());
    let mut compiler = protox::Compiler::new([folder]).unwrap();
    let pool = compiler.include_imports(true).open_files(files).unwrap().descriptor_pool();

    let methods = pool.services().flat_map(|service| Vec::from_iter(service.methods()));
    let mut facts = Vec::from_iter(methods.flat_map(|method| describe_method(&method)));
    for message in pool.all_messages().filter(|message| message.package_name() == "gps.v1") {
        facts.push(format!("proto {}", message.full_name()));
        facts.extend(message.fields().map(|field| describe_field(&field)));
    }
    for values in pool.all_enums().filter(|values| values.package_name() == "gps.v1") {
        let name = values.full_name();
        facts
            .extend(values.values().map(|v| format!("proto {name}.{} = {}", v.name(), v.number())));
    }
    facts
}

fn describe_method(method: &MethodDescriptor) -> Vec<String> {
    let (name, stream) = (method.full_name(), |is: bool| if is { "stream " } else { "" });
    let (takes, gives) =
        (stream(method.is_client_streaming()), stream(method.is_server_streaming()));
    let (input, output) = (method.input(), method.output());
    let mut facts =
        vec![format!("proto {name}({takes}{}) -> {gives}{}", input.name(), output.name())];
    for (_, option) in method.options().extensions() {
        let route = option.as_message().into_iter().flat_map(|route| route.fields());
        let parts = route.filter_map(|(part, value)| Some((part, value.as_str()?)));
        facts.extend(parts.map(|(part, value)| format!("proto {name}: {} {value}", part.name())));
    }
    facts
}

fn describe_field(field: &FieldDescriptor) -> String {
    let kind = match field.kind() {
        Kind::Message(message) => message.full_name().to_owned(),
        Kind::Enum(values) => values.full_name().to_owned(),
        scalar => format!("{scalar:?}"),
    };
    let label = match field.containing_oneof() {
        _ if field.is_list() || field.is_map() => "repeated ".to_owned(),
        Some(oneof) if oneof.is_synthetic() => "optional ".to_owned(),
        Some(oneof) => format!("oneof {} ", oneof.name()),
        None => String::new(),
    };
    let (name, number, json) = (field.full_name(), field.number(), field.json_name());
    format!("proto {name} = {number}: {label}{kind}, in JSON {json}")
}
