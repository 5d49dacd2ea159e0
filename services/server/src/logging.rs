//! The log, on standard error: text for a person, or one JSON object a line for a collector.

use std::fmt;
use std::io::stderr;

use clap::ValueEnum;
use gps_platform::Origin;
use serde_json::{Map, Value};
use tracing::field::{Field, Visit};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields, layer};
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::LookupSpan;

/// The target of the line that each request gets.
pub(crate) const REQUESTS: &str = "requests";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
}

pub(crate) fn start(level: Level, format: Format) {
    // In a terminal, a line for each request would bury the rest.
    let has_requests = format == Format::Json || level >= Level::DEBUG;
    let levels = Targets::new()
        .with_default(level.min(Level::WARN))
        .with_target("gps", level)
        .with_target(REQUESTS, if has_requests { level } else { level.min(Level::WARN) });
    let log = match format {
        Format::Text => layer().with_writer(stderr).boxed(),
        Format::Json => layer().with_writer(stderr).event_format(JsonLines).boxed(),
    };
    tracing_subscriber::registry().with(log).with(levels).init();
}

/// Whatever is logged for a request bears its id, with no span to pay for on each one.
struct JsonLines;

impl<S, N> FormatEvent<S, N> for JsonLines
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(
        &self,
        _: &FmtContext<'_, S, N>,
        mut to: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        let mut line = Line(Map::new());
        line.set("time", jiff::Timestamp::now().to_string());
        line.set("level", event.metadata().level().as_str());
        line.set("target", event.metadata().target());
        if let Some(origin) = Origin::current() {
            line.set("request_id", origin.id());
        }
        event.record(&mut line);
        writeln!(to, "{}", Value::Object(line.0))
    }
}

struct Line(Map<String, Value>);

impl Line {
    fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.0.insert(name.to_owned(), value.into());
    }
}

impl Visit for Line {
    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.set(field.name(), format!("{value:?}"));
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.set(field.name(), value);
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.set(field.name(), value);
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.set(field.name(), value);
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.set(field.name(), value);
    }
}
