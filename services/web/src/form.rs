//! A form as it was sent, so that a page can show it again beside the reason for its refusal.

use axum::body::Bytes;
use axum::extract::Request;
use axum::response::{IntoResponse, Redirect, Response};
use gps_proto::limits;
use http::header;
use maud::{Markup, html};
use multer::{Constraints, Multipart, SizeLimit};
use tonic::Status;

use crate::parts::{address, problem};
use crate::visit::{Visit, field};

/// A page with several forms tells them apart by a field or button named `do`. A page that was not
/// sent a form has the default one.
#[derive(Default)]
pub(crate) struct Form {
    body: Bytes,
    pub(crate) refusal: Option<Status>,
}

impl Form {
    pub(crate) fn sent(body: Bytes) -> Self {
        Self { body, refusal: None }
    }

    pub(crate) fn refused(self, refusal: Status) -> Self {
        Self { refusal: Some(refusal), ..self }
    }

    pub(crate) fn get(&self, name: &str) -> String {
        field(&self.body, name).trim().to_owned()
    }

    /// A password, whose spaces count.
    pub(crate) fn exactly(&self, name: &str) -> String {
        field(&self.body, name)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        !self.get(name).is_empty()
    }

    pub(crate) fn number(&self, name: &str) -> Result<Option<i32>, Status> {
        let (text, unfit) = (self.get(name), |_| Status::invalid_argument("give a whole number"));
        (!text.is_empty()).then(|| text.parse().map_err(unfit)).transpose()
    }

    /// What a field of the form with this `do` shows: what was typed, if that form was refused.
    pub(crate) fn value(&self, form: &str, name: &str, otherwise: &str) -> String {
        if self.refusal.is_some() && self.get("do") == form {
            self.get(name)
        } else {
            otherwise.to_owned()
        }
    }

    pub(crate) fn is_checked(&self, form: &str, name: &str, otherwise: bool) -> bool {
        !self.value(form, name, if otherwise { "on" } else { "" }).is_empty()
    }

    /// Why the form was refused, or else the sentence for what has just been done.
    pub(crate) fn outcome(&self, visit: &Visit, sentences: &[(&str, &str)]) -> Markup {
        let done = visit.query("done");
        let news =
            sentences.iter().find(|(name, _)| *name == done).filter(|_| self.refusal.is_none());
        html! {
            (problem(self.refusal.as_ref()))
            @if let Some((_, sentence)) = news { p.caution role="status" { (sentence) } }
        }
    }

    /// Sends the browser on to a page, which says that this form's work is done.
    pub(crate) fn done(&self, path: &str) -> Response {
        Redirect::to(&address(path, &[("done", &self.get("do"))])).into_response()
    }
}

pub(crate) fn unknown() -> Status {
    Status::invalid_argument("the form did not say what to do")
}

/// A button that is a form of its own, with these hidden fields.
pub(crate) fn button(path: &str, what: &str, fields: &[(&str, &str)], label: Markup) -> Markup {
    html! {
        form.inline method="post" action=(path) {
            @for (name, value) in fields { input type="hidden" name=(name) value=(value); }
            button name="do" value=(what) { (label) }
        }
    }
}

pub(crate) fn checkbox(name: &str, is_checked: bool, label: &str) -> Markup {
    html! { label.check { input type="checkbox" name=(name) checked[is_checked]; span { (label) } } }
}

/// A choice among values, each with its label.
pub(crate) fn select<T: AsRef<str>>(
    name: &str,
    chosen: &str,
    choices: impl IntoIterator<Item = (T, T)>,
) -> Markup {
    html! {
        select name=(name) {
            @for (value, label) in choices {
                option value=(value.as_ref()) selected[value.as_ref() == chosen] { (label.as_ref()) }
            }
        }
    }
}

/// One field of a form that has files.
pub(crate) struct Part {
    pub(crate) name: String,
    pub(crate) file_name: String,
    pub(crate) bytes: Bytes,
}

/// Reads a form that has files. A browser shows the answer only once it has sent everything, so one
/// that is well past a page's own limit is still read.
pub(crate) async fn parts(request: Request) -> Result<Vec<Part>, Status> {
    let read = async {
        let kind = request.headers().get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
        let boundary = multer::parse_boundary(kind.unwrap_or_default())?;
        let most = Constraints::new()
            .size_limit(SizeLimit::new().whole_stream(limits::UPLOAD_BYTES as u64));
        let mut form =
            Multipart::with_constraints(request.into_body().into_data_stream(), boundary, most);
        let mut parts = Vec::new();
        while let Some(field) = form.next_field().await? {
            let [name, file_name] =
                [field.name(), field.file_name()].map(|name| name.unwrap_or_default().to_owned());
            parts.push(Part { name, file_name, bytes: field.bytes().await? });
        }
        Ok(parts)
    };
    let cause = match tokio::time::timeout(limits::UPLOAD_TIME, read).await {
        Ok(Ok(parts)) => return Ok(parts),
        Ok(Err(multer::Error::StreamSizeExceeded { .. })) => {
            &format!("The file is larger than the limit of {} MiB", limits::UPLOAD_BYTES >> 20)
        }
        Ok(Err(_)) => "The form did not arrive whole; send it again",
        Err(_) => "The file took too long to arrive",
    };
    Err(Status::invalid_argument(cause))
}
