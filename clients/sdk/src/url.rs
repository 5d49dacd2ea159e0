//! A service's address, as people type it.

use http::Uri;

use crate::Error;

/// `scheme://host:port`, so that each service has one spelling. A bare host means HTTP on 1728.
pub(crate) fn normalise(text: &str) -> Result<String, Error> {
    let wrong = |cause| Error::Url { url: text.to_owned(), cause };
    let form = "write it as http://HOST:PORT or https://HOST";
    let (scheme, rest) = text.trim().split_once("://").unwrap_or(("", text.trim()));
    let (scheme, usual_port) = match scheme.to_ascii_lowercase().as_str() {
        "" => ("http", 1728),
        "http" => ("http", 80),
        "https" => ("https", 443),
        _ => return Err(wrong(form)),
    };
    let uri: Uri = format!("http://{rest}").parse().map_err(|_| wrong(form))?;
    let authority = uri.authority().filter(|_| uri.path() == "/" && uri.query().is_none());
    let authority = authority.filter(|authority| !authority.host().is_empty());
    let authority = authority.ok_or_else(|| wrong(form))?;
    let port = match authority.as_str().strip_prefix(authority.host()) {
        Some("") => Some(usual_port),
        Some(_) => authority.port_u16(),
        None => None,
    };
    Ok(format!(
        "{scheme}://{}:{}",
        authority.host().to_ascii_lowercase(),
        port.ok_or_else(|| wrong(form))?
    ))
}

#[cfg(test)]
mod tests {
    use super::normalise;

    #[test]
    fn each_service_has_one_spelling() {
        for text in ["club.example", " Club.Example:1728 ", "HTTP://club.example:1728/"] {
            assert_eq!(normalise(text).unwrap(), "http://club.example:1728");
        }
        assert_eq!(normalise("http://[::1]").unwrap(), "http://[::1]:80");
        assert_eq!(normalise("HTTPS://Club.Example/").unwrap(), "https://club.example:443");
    }

    #[test]
    fn what_is_no_address_is_refused() {
        for text in ["", ":1728", "a b", "ftp://a", "a:99999", "a/v1", "me:pw@a"] {
            assert!(normalise(text).is_err(), "{text}");
        }
    }
}
