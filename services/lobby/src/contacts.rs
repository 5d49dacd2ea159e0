//! Friends, mutes and blocks.

use gps_ids::PlayerId;
use gps_platform::people::Person;
use gps_platform::{Error, Result};
use gps_proto::limits::CONTACTS;
use gps_proto::v1::{Contact, UpdateContactRequest};
use sqlx::PgPool;

use crate::store::contacts::{self, Choices};
use crate::store::members;

pub(crate) async fn update(
    db: &PgPool,
    player: PlayerId,
    Person { id: other, name }: Person,
    change: &UpdateContactRequest,
) -> Result<Contact> {
    let mut tx = db.begin().await?;
    members::revise(&mut tx, &[player, other]).await?;
    let [before, mut theirs] = contacts::between(&mut tx, player, other).await?;
    let blocked = change.blocked.unwrap_or(before.blocked);
    if change.friend == Some(true) && blocked {
        return Err(Error::NotNow(format!("you have blocked {name}; unblock them first")));
    } else if change.friend == Some(true) && theirs.blocked {
        return Err(Error::Forbidden(format!("{name} is not taking requests from you")));
    }
    let own = Choices {
        friend: change.friend.unwrap_or(before.friend) && !blocked,
        muted: change.muted.unwrap_or(before.muted),
        blocked,
    };
    if before.is_empty() && !own.is_empty() && contacts::count(&mut tx, player).await? >= CONTACTS {
        return Err(Error::PastLimit(format!(
            "the limit is {CONTACTS} friends, muted and blocked players in all; remove one first"
        )));
    }
    contacts::set(&mut tx, player, other, own).await?;
    // Their half goes too, or it would come back as a request.
    if theirs.friend && (blocked || change.friend == Some(false)) {
        theirs.friend = false;
        contacts::set(&mut tx, other, player, theirs).await?;
    }
    tx.commit().await?;
    Ok(own.contact(other, name, theirs.friend))
}
