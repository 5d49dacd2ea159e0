//! What the house asks of the robots.

use gps_platform::{Answer, Platform};
use gps_proto::inner::{RobotAnswer, RobotQuestion, robots_server};
use gps_robot_queue::{Queue, Robots};
use tonic::{Request, Response};

pub(crate) struct Api(pub(crate) Platform);

#[tonic::async_trait]
impl robots_server::Robots for Api {
    async fn ask(&self, request: Request<RobotQuestion>) -> Answer<RobotAnswer> {
        self.0.auth.require_role_key(request.metadata())?;
        Queue::shared().ask(request.into_inner()).await.map(Response::new)
    }
}
