//! How every answer goes out: under a strict policy, compressed, or not at all if it is unchanged.

use axum::Router;
use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::Request;
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use sha2::{Digest, Sha256};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self'; script-src 'self'; \
                      connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "private, no-cache"),
    (header::VARY, "accept-encoding, cookie"),
];

/// On an answer: the sites that may show it in a frame.
#[derive(Clone)]
pub(crate) struct Framed(pub(crate) Vec<String>);

/// The compression layer leaves alone event streams, whose small writes it would hold back, and
/// bodies of under 32 bytes.
pub(crate) fn wrap(router: Router) -> Router {
    let gzip = CompressionLayer::new().quality(CompressionLevel::Precise(4));
    router.layer(from_fn(add_headers)).layer(gzip)
}

/// Adds the policy and an ETag, and answers 304 to a browser that has the page already.
async fn add_headers(request: Request, next: Next) -> Response {
    let is_read = request.method().is_safe();
    let known = items(request.headers(), header::IF_NONE_MATCH);
    let (mut head, body) = next.run(request).await.into_parts();
    head.headers.remove(header::CONTENT_LENGTH);
    head.headers.extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    if let Some(Framed(origins)) = head.extensions.remove().filter(|Framed(all)| !all.is_empty()) {
        let policy = POLICY
            .replace("frame-ancestors 'none'", &format!("frame-ancestors {}", origins.join(" ")));
        if let Ok(policy) = HeaderValue::try_from(policy) {
            head.headers.insert(header::CONTENT_SECURITY_POLICY, policy);
        }
    }
    let is_stream = body.size_hint().exact().is_none();
    if !is_read || head.status != StatusCode::OK || is_stream {
        return Response::from_parts(head, body);
    }

    let Ok(body) = to_bytes(body, usize::MAX).await else {
        return StatusCode::INTERNAL_SERVER_ERROR.into_response();
    };
    // Weak, since it stands for the page whether or not that is compressed.
    let tag = format!("W/\"{}\"", BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(&body)[..15]));
    head.headers.extend(HeaderValue::try_from(&tag).map(|tag| (header::ETAG, tag)));
    if known.contains(&tag) {
        head.status = StatusCode::NOT_MODIFIED;
        return Response::from_parts(head, Body::empty());
    }
    Response::from_parts(head, body.into())
}

/// The items of a header that is a list, without their spaces.
fn items(headers: &HeaderMap, name: HeaderName) -> Vec<String> {
    let lines = headers.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(|item| item.replace(' ', "")).collect()
}

/// A file that the browser saves. The name is one of our own making.
pub(crate) fn attachment(name: &str, content_type: &str, bytes: Vec<u8>) -> Response {
    let headers = [
        (header::CONTENT_TYPE, content_type.to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    (headers, bytes).into_response()
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;
    use std::io::read_to_string;

    use axum::routing::get;
    use flate2::read::GzDecoder;
    use futures_util::{StreamExt, stream};
    use tower::ServiceExt;

    use super::*;

    const PAGE: &str = "A page that is long enough to be worth compressing.";
    const EVENT: &str = "data: the first of many\n\n";

    async fn fetch(path: &str, headers: &[(&str, &str)]) -> Response {
        let endless = async || {
            let events = stream::iter([Ok::<_, Infallible>(EVENT)]).chain(stream::pending());
            ([(header::CONTENT_TYPE, "text/event-stream")], Body::from_stream(events))
        };
        let router = Router::new().route("/", get(async || PAGE)).route("/stream", get(endless));
        let request = headers
            .iter()
            .fold(Request::get(path), |request, &(name, value)| request.header(name, value));
        wrap(router).oneshot(request.body(Body::empty()).unwrap()).await.unwrap()
    }

    fn encoding(answer: &Response) -> Vec<String> {
        assert_eq!(items(answer.headers(), header::VARY), ["accept-encoding", "cookie"]);
        items(answer.headers(), header::CONTENT_ENCODING)
    }

    #[tokio::test]
    async fn a_page_is_compressed_only_for_those_who_take_gzip() {
        for taken in ["gzip", "br, gzip;q=0.5"] {
            let answer = fetch("/", &[("accept-encoding", taken)]).await;
            assert_eq!(encoding(&answer), ["gzip"]);
            let packed = to_bytes(answer.into_body(), usize::MAX).await.unwrap();
            assert_eq!(read_to_string(GzDecoder::new(&packed[..])).unwrap(), PAGE);
        }
        for taken in ["", "br, zstd, deflate", "gzip;q=0"] {
            let answer = fetch("/", &[("accept-encoding", taken)]).await;
            assert!(encoding(&answer).is_empty(), "{taken}");
            assert_eq!(to_bytes(answer.into_body(), usize::MAX).await.unwrap(), PAGE);
        }
    }

    #[tokio::test]
    async fn an_unchanged_page_has_no_body_whatever_the_encoding() {
        let tag = items(fetch("/", &[]).await.headers(), header::ETAG).remove(0);
        let answer = fetch("/", &[("accept-encoding", "gzip"), ("if-none-match", &tag)]).await;
        assert_eq!((answer.status(), encoding(&answer)), (StatusCode::NOT_MODIFIED, Vec::new()));
        assert_eq!(items(answer.headers(), header::ETAG), [tag]);
        assert!(to_bytes(answer.into_body(), usize::MAX).await.unwrap().is_empty());
    }

    #[tokio::test]
    async fn an_event_stream_is_neither_compressed_nor_held_back() {
        let answer = fetch("/stream", &[("accept-encoding", "gzip")]).await;
        assert!(encoding(&answer).is_empty() && !answer.headers().contains_key(header::ETAG));
        assert!(answer.headers().contains_key(header::CONTENT_SECURITY_POLICY));
        assert_eq!(answer.into_body().into_data_stream().next().await.unwrap().unwrap(), EVENT);
    }
}
