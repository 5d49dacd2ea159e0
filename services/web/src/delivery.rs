//! How every answer goes out: under a strict policy, compressed, or not at all if it is unchanged.

use std::io::Write;

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::GzEncoder;
use http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use sha2::{Digest, Sha256};

const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self'; script-src 'self'; \
                      connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "private, no-cache"),
    (header::VARY, "accept-encoding, cookie"),
];

pub(crate) async fn deliver(request: Request, next: Next) -> Response {
    let is_read = request.method().is_safe();
    let known = items(request.headers(), header::IF_NONE_MATCH);
    let takes_gzip = items(request.headers(), header::ACCEPT_ENCODING).iter().any(|coding| {
        let weight = coding.strip_prefix("gzip;q=").and_then(|weight| weight.parse::<f32>().ok());
        coding == "gzip" || weight.is_some_and(|weight| weight > 0.0)
    });
    let (mut head, body) = next.run(request).await.into_parts();
    let Ok(body) = to_bytes(body, usize::MAX).await else {
        return StatusCode::INTERNAL_SERVER_ERROR.into_response();
    };
    head.headers.remove(header::CONTENT_LENGTH);
    head.headers.extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));

    if is_read && head.status == StatusCode::OK {
        // Weak, since it stands for the page whether or not that is compressed.
        let tag = format!("W/\"{}\"", BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(&body)[..15]));
        head.headers.extend(HeaderValue::try_from(&tag).map(|tag| (header::ETAG, tag)));
        if known.contains(&tag) {
            head.status = StatusCode::NOT_MODIFIED;
            return Response::from_parts(head, Body::empty());
        }
    }
    if takes_gzip && !body.is_empty() {
        let plain = body.clone();
        if let Ok(Ok(packed)) = tokio::task::spawn_blocking(move || gzip(&plain)).await {
            head.headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
            return Response::from_parts(head, packed.into());
        }
    }
    Response::from_parts(head, body.into())
}

/// The items of a header that is a list, without their spaces.
fn items(headers: &HeaderMap, name: HeaderName) -> Vec<String> {
    let lines = headers.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(|item| item.replace(' ', "")).collect()
}

fn gzip(plain: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::new(4));
    packer.write_all(plain)?;
    packer.finish()
}
