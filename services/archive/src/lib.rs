//! Keeps Yahtzee games, and ranks their players.

pub async fn start(_: gps_platform::Platform) -> gps_platform::Result<gps_platform::Link> {
    Ok(gps_platform::Link::absent("archive"))
}
