//! What someone may be called.

use crate::limits::NAME_CHARS;

/// The name, or a sentence that says why it cannot be one.
///
/// ```
/// assert!(gps_proto::check_name("ann.b").is_ok());
/// assert!(gps_proto::check_name("ann b").unwrap_err().contains("may hold only"));
/// ```
pub fn check_name(name: &str) -> Result<&str, String> {
    let (least, most) = NAME_CHARS.into_inner();
    let allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.');
    let fault = if !name.chars().all(allowed) {
        "may hold only the letters A to Z, digits, _, - and .".to_owned()
    } else if !NAME_CHARS.contains(&name.len()) {
        format!("must have from {least} to {most} characters")
    } else if !name.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        "must start with a letter or a digit".to_owned()
    } else {
        return Ok(name);
    };
    Err(format!(
        "{:?} cannot be a name: a name {fault}",
        name.chars().take(100).collect::<String>()
    ))
}
