//! A bot that opens one club, passes otherwise, and plays its first legal card.
//!
//! `GPS_URL=… GPS_KEY=… cargo run --example bot TABLE SEAT`

use std::env;
use std::error::Error;

use gps_sdk::Client;
use gps_sdk::v1::table_command::Command;
use gps_sdk::v1::{JoinTableRequest, TableCommand};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [id, seat] = <[String; 2]>::try_from(arguments).map_err(|_| "usage: bot TABLE SEAT")?;
    let client = Client::new(&env::var("GPS_URL")?)?.with_key(&env::var("GPS_KEY")?);
    let join = JoinTableRequest { id, seat };
    client.call(async |api| api.directory().join_table(join.clone()).await).await?;

    let table = client.table(&join.id);
    let mut events = table.events(0);
    while events.next().await?.is_some() {
        let Ok(view) = table.view().await else { continue };
        let is_asked =
            view.request.iter().any(|asked| asked.waiting.iter().any(|s| s == view.seat()));
        let opening = view.legal_moves.iter().find(|call| *call == "1C");
        let command = match opening.or(view.legal_moves.first()) {
            Some(choice) => Command::Move(choice.clone()),
            None if is_asked => Command::Answer(false),
            None if view.reviewing.contains(&view.you) => Command::Ready(true),
            None => continue,
        };
        // The table may have moved on since the view.
        if let Err(refusal) =
            table.send(TableCommand { seen_event: Some(view.last_event), ..command.into() }).await
        {
            eprintln!("{refusal}");
        }
    }
    Ok(())
}
