//! How each gRPC method is reached over HTTP.

use axum::routing::MethodFilter;
use gps_proto::v1::Access;
use http::Method;
use http::uri::PathAndQuery;
use prost_reflect::{FieldDescriptor, MethodDescriptor, Value};

use crate::json::Shape;

pub(crate) struct Route {
    pub(crate) method: MethodDescriptor,
    pub(crate) grpc_path: PathAndQuery,
    pub(crate) verb: Method,
    /// With each variable under its JSON name.
    pub(crate) path: String,
    pub(crate) path_fields: Vec<FieldDescriptor>,
    /// The fields that neither the path nor the body fills.
    pub(crate) query_fields: Vec<FieldDescriptor>,
    pub(crate) body: Body,
    pub(crate) answer: Shape,
    /// The field that holds each piece, if the answer is a file.
    pub(crate) download: Option<FieldDescriptor>,
    pub(crate) access: Access,
}

pub(crate) enum Body {
    None,
    /// The request message, as JSON.
    Json,
    /// A file. It goes in pieces in the field `data`, and `last` marks the final piece.
    Upload {
        data: FieldDescriptor,
        last: FieldDescriptor,
    },
}

impl Route {
    /// Panics if a method's HTTP options are malformed, so a fault in the protos stops the first start.
    pub(crate) fn all() -> Vec<Self> {
        let services: Vec<_> = gps_proto::pool().services().collect();
        let methods = services.iter().flat_map(|service| service.methods());
        let route = |method: MethodDescriptor| {
            Self::of(&method)
                .unwrap_or_else(|| panic!("{} has no usable route", method.full_name()))
        };
        methods.map(route).collect()
    }

    fn of(method: &MethodDescriptor) -> Option<Self> {
        let (options, input) = (method.options(), method.input());
        let option = |name| -> Option<Value> {
            Some(
                options.get_extension(&gps_proto::pool().get_extension_by_name(name)?).into_owned(),
            )
        };
        let rule = option("google.api.http")?;
        let rule = rule.as_message()?;
        let (verb, template) =
            rule.fields().find(|(field, _)| field.containing_oneof().is_some())?;

        let mut path_fields = Vec::new();
        let mut path = String::new();
        for segment in template.as_str()?.split('/').skip(1) {
            match segment.strip_prefix('{').and_then(|variable| variable.strip_suffix('}')) {
                Some(name) => {
                    let field = input.get_field_by_name(name)?;
                    path += &format!("/{{{}}}", field.json_name());
                    path_fields.push(field);
                }
                None => path += &format!("/{segment}"),
            }
        }
        let body = match rule.get_field_by_name("body")?.as_str()? {
            "" => Body::None,
            "*" => Body::Json,
            data => Body::Upload {
                data: input.get_field_by_name(data).filter(|_| method.is_client_streaming())?,
                last: input.get_field_by_name("last")?,
            },
        };
        let download = match rule.get_field_by_name("response_body")?.as_str()? {
            "" => None,
            data => Some(
                method.output().get_field_by_name(data).filter(|_| method.is_server_streaming())?,
            ),
        };
        let access = Access::try_from(option("gps.v1.access")?.as_enum_number()?).ok()?;
        let verb = verb.name().to_uppercase().parse().ok()?;
        let is_free = |field: &FieldDescriptor| match &body {
            _ if path_fields.contains(field) => false,
            Body::None => true,
            Body::Json => false,
            Body::Upload { data, last } => field != data && field != last,
        };
        let grpc_path = format!("/{}/{}", method.parent_service().full_name(), method.name());
        Some(Self {
            method: method.clone(),
            grpc_path: grpc_path.try_into().ok()?,
            verb,
            path,
            query_fields: input.fields().filter(is_free).collect(),
            path_fields,
            body,
            answer: Shape::of(&method.output())?,
            download,
            access: Some(access).filter(|&access| access != Access::Unspecified)?,
        })
    }

    pub(crate) fn filter(&self) -> MethodFilter {
        self.verb.clone().try_into().expect("an HttpRule has only the common verbs")
    }
}
