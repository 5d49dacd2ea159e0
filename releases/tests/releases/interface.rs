//! A program written against a release keeps working.

use gps_releases::answers::departures;
use gps_releases::interface;
use gps_testing::ROOT;
use serde_json::json;

use crate::{read, releases};

#[tokio::test]
async fn every_released_proto_command_role_and_public_item_is_still_there() {
    let today = interface::describe(ROOT.as_ref()).await;
    for release in releases() {
        let released = read(&release, "interface.txt");
        let gone = Vec::from_iter(released.lines().filter(|fact| !today.contains(*fact)));
        assert!(gone.is_empty(), "{} had these:\n{}", release.display(), gone.join("\n"));
    }
}

#[test]
fn an_answer_may_gain_a_field_but_not_lose_or_change_one() {
    let released = json!({"id": "7", "lines": [{"score": 420, "lead": null}]});
    let compare = |today| departures("a", &released, &today);
    assert_eq!(
        compare(json!({"id": "7", "lines": [{"score": 420, "lead": null, "new": 1}]})),
        [""; 0]
    );
    assert_eq!(
        compare(json!({"id": 7, "lines": [{"score": 420}]})),
        ["a.id was \"7\", and is 7", "a.lines[0].lead is gone"]
    );
    assert_eq!(compare(json!({"id": "7", "lines": []})).len(), 1);
}
