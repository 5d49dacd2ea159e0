//! Asking the robots service for moves.

use gps_platform::{Auth, Link};
use gps_proto::inner::robots_client::RobotsClient;
use gps_proto::inner::{RobotAnswer, RobotQuestion};
use gps_table_host::Robots;
use tonic::Status;

pub(crate) struct RobotsRole {
    pub(crate) auth: Auth,
    pub(crate) link: Link,
}

#[tonic::async_trait]
impl Robots for RobotsRole {
    // There is no timeout: a long queue is no fault, and the link's keep-alive finds a dead peer.
    async fn ask(&self, question: RobotQuestion) -> Result<RobotAnswer, Status> {
        let mut client = RobotsClient::new(self.link.clone());
        Ok(client.ask(self.auth.as_role(question)).await?.into_inner())
    }
}
