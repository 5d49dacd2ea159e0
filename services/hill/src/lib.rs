//! The Skirmish ladder.

pub async fn start(_: gps_platform::Platform) -> gps_platform::Result<gps_platform::Link> {
    Ok(gps_platform::Link::absent("hill"))
}
