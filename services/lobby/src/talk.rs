//! Saying things, and holding back what is said during a ranked hand.

use gps_ids::{MessageId, PlayerId};
use gps_platform::people::Person;
use gps_platform::{Error, Result};
use gps_proto::limits::MESSAGES_A_MINUTE;
use gps_proto::v1::LobbyMessage;
use sqlx::PgPool;

use crate::store::{contacts, members, messages};

/// With no recipient, it is lobby talk.
pub(crate) async fn send(
    db: &PgPool,
    sender: PlayerId,
    recipient: Option<&Person>,
    text: &str,
) -> Result<LobbyMessage> {
    let (mut tx, to) = (db.begin().await?, recipient.map(|person| person.id));
    members::revise(&mut tx, &Vec::from_iter([sender].into_iter().chain(to))).await?;
    if let Some(Person { id, name }) = recipient {
        let [own, theirs] = contacts::between(&mut tx, sender, *id).await?;
        if own.blocked {
            return Err(Error::NotNow(format!("you have blocked {name}; unblock them first")));
        } else if theirs.blocked || members::is_banned(&mut tx, *id).await? {
            return Err(Error::Forbidden(format!("{name} is not taking messages from you")));
        }
    }
    let lately = messages::lately(&mut tx, sender, to, text).await?;
    let id = match lately.repeated {
        Some(id) => id,
        None if lately.count >= MESSAGES_A_MINUTE => {
            let cause =
                format!("the limit is {MESSAGES_A_MINUTE} messages a minute; wait a little");
            return Err(Error::PastLimit(cause));
        }
        None => messages::insert(&mut tx, sender, to, text).await?,
    };
    let message = messages::find(&mut tx, id).await?;
    tx.commit().await?;
    Ok(message.shown_to(sender))
}

/// Sends the messages whose senders' hands are over. False if there were none.
pub(crate) async fn release(db: &PgPool) -> Result<bool> {
    if !messages::any_waits(db).await? {
        return Ok(false);
    }
    let mut tx = db.begin().await?;
    let concerned = messages::release(&mut tx).await?;
    members::revise(&mut tx, &concerned).await?;
    tx.commit().await?;
    Ok(!concerned.is_empty())
}

pub(crate) async fn mark_read(db: &PgPool, player: PlayerId, ids: &[MessageId]) -> Result<()> {
    let mut tx = db.begin().await?;
    members::revise(&mut tx, &[player]).await?;
    messages::mark_read(&mut tx, player, ids).await?;
    Ok(tx.commit().await?)
}

/// With no note at all, the player no longer wants one.
pub(crate) async fn seek_partner(db: &PgPool, player: PlayerId, note: Option<&str>) -> Result<()> {
    let Some(note) = note else { return members::stop_seeking(db, player).await };
    // A note is shown at once, so it would be a way round the wait.
    if members::stamp(db, player).await?.playing_since.is_some() {
        return Err(Error::NotNow(
            "finish your ranked hand before you ask for a partner".to_owned(),
        ));
    }
    members::seek(db, player, note).await
}
