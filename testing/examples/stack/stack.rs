//! One Compose project of docker-compose.yml.

use std::net::TcpListener;
use std::process::Command;

use gps_testing::{Caller, PASSWORD, Run, eventually};
use serde_json::Value;

pub(crate) struct Stack {
    project: String,
    replicas: u8,
    domain: &'static str,
    port: u16,
}

pub(crate) fn docker(arguments: &[&str]) -> Run {
    Run::of(Command::new("docker").args(arguments), &[])
}

impl Stack {
    /// `scripts/test-stack` names the projects, so that it can remove them whatever happens here.
    pub(crate) fn new(name: &str, replicas: u8, domain: &'static str) -> Self {
        let prefix = std::env::var("COMPOSE_PROJECT_NAME").expect("run scripts/test-stack");
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        Self { project: format!("{prefix}-{name}"), replicas, domain, port }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let port = if self.domain.is_empty() { "GPS_PORT" } else { "GPS_HTTPS_PORT" };
        command.env("COMPOSE_PROJECT_NAME", &self.project).env("GPS_DOMAIN", self.domain);
        command.env("GPS_IPV6_SUBNET", format!("fd17:28:{:x}::/64", self.port));
        command.env("GPS_REPLICAS", self.replicas.to_string());
        command.env(port, format!("127.0.0.1:{}", self.port));
        command
    }

    pub(crate) fn compose(&self, arguments: &[&str], input: &[u8]) -> Run {
        Run::of(self.command("docker").arg("compose").args(arguments), input)
    }

    pub(crate) fn up(&self) {
        let up = ["up", "--detach", "--wait", "--wait-timeout", "300"];
        self.compose(&up, &[]).ok();
    }

    pub(crate) fn roll(&self, roles: &[String]) {
        Run::of(self.command("deploy/roll").args(roles), &[]).ok();
    }

    pub(crate) fn url(&self) -> String {
        match self.domain {
            "" => format!("http://127.0.0.1:{}", self.port),
            domain => format!("https://{domain}:{}", self.port),
        }
    }

    pub(crate) fn network(&self) -> String {
        format!("{}_inside", self.project)
    }

    pub(crate) fn roles(&self) -> Vec<String> {
        let config = self.compose(&["config", "--format", "json"], &[]).json();
        let services = config["services"].as_object().unwrap().iter();
        let roles = services.filter(|(_, service)| service["environment"]["GPS_ROLES"].is_string());
        roles.map(|(name, _)| name.clone()).collect()
    }

    pub(crate) fn containers(&self, service: &str) -> Vec<String> {
        let mut names = self.lines(&["ps", "--all", "--format", "{{.Name}}", service]);
        names.sort();
        names
    }

    pub(crate) async fn await_ready(&self, container: &str) {
        eventually(async || docker(&["exec", container, "gps-server", "probe"]).code, Some(0))
            .await;
    }

    /// Waits until two houses have half of the shards each, and some have moved since the term given. It
    /// answers with the latest term.
    pub(crate) async fn await_shared_shards(&self, term: i64) -> i64 {
        let shares = "SELECT count(*) FROM house.shards GROUP BY holder";
        eventually(async || self.sql(shares), ["32", "32"]).await;
        let latest = self.sql("SELECT max(term) FROM house.shards")[0].parse().unwrap();
        assert!(latest > term, "no shard has moved");
        latest
    }

    /// Two visitors reach a published port over IPv6, each from this machine's address on a network that is made
    /// for it. One of them guesses passwords until it is barred.
    pub(crate) async fn tells_ipv6_visitors_apart(&self) {
        let names = [1, 2].map(|number| format!("{}-visitor{number}", self.project));
        let mut addresses = Vec::new();
        for (number, name) in (1..).zip(&names) {
            let [subnet, own] =
                ["/64", "1"].map(|end| format!("fd17:29:{:x}:{number}::{end}", self.port));
            // Docker would otherwise hide this network's addresses from the others, as it does not a visitor's.
            let unhidden = "--opt=com.docker.network.bridge.enable_ip_masquerade=false";
            docker(&[
                "network",
                "create",
                "--ipv6",
                unhidden,
                "--subnet",
                &subnet,
                "--gateway",
                &own,
                name,
            ])
            .ok();
            // The address can be used only once the network has a container.
            docker(&[
                "run",
                "--detach",
                "--name",
                name,
                "--network",
                name,
                "gps-stand-in/base",
                "sleep",
                "300",
            ])
            .ok();
            let address = format!("[{own}]:{}", self.port);
            eventually(async || TcpListener::bind(&address).is_ok(), true).await;
            addresses.push(address);
        }
        let caddy = format!("{}-visitor-caddy", self.project);
        let [first, second] =
            [0, 1].map(|visitor| format!("--publish={}:1728", addresses[visitor]));
        self.compose(
            &["run", "--detach", "--no-deps", "--name", &caddy, &first, &second, "caddy"],
            &[],
        )
        .ok();
        let [guesser, owner] =
            [0, 1].map(|visitor| Caller::at(&format!("http://{}", addresses[visitor])));
        eventually(async || guesser.log_in("admin", "a guess").await.status, 429).await;
        owner.log_in("admin", PASSWORD).await.ok();
        docker(&["rm", "--force", &caddy, &names[0], &names[1]]).ok();
        docker(&["network", "rm", &names[0], &names[1]]).ok();
    }

    pub(crate) fn operate(&self, arguments: &[&str], input: &[u8]) -> Run {
        self.compose(&[&["exec", "-T", "players", "gps-server"], arguments].concat(), input)
    }

    pub(crate) fn sql(&self, query: &str) -> Vec<String> {
        self.lines(&["exec", "-T", "postgres", "psql", "-U", "gps", "-Atc", query])
    }

    /// What one replica itself holds, through a gateway that is started beside it and knows no other.
    pub(crate) fn top_ten_of(&self, scoreboard: &str) -> Value {
        let script = "gps-server serve --roles gateway --listen 127.0.0.1:1800 --metrics-listen '' \
                          --peers scoreboard=http://127.0.0.1:1728 >/dev/null &
                      timeout 60 sh -c 'until wget -qO- 127.0.0.1:1800/v1/scoreboards/imp; do sleep 0.2; done'
                      kill -9 $!";
        docker(&["exec", scoreboard, "sh", "-c", script]).json()
    }

    /// Of the authority that Caddy makes for a name that is not public.
    pub(crate) fn root_certificate(&self) -> String {
        let path = "/data/caddy/pki/authorities/local/root.crt";
        self.compose(&["exec", "-T", "caddy", "cat", path], &[]).ok()
    }

    fn lines(&self, arguments: &[&str]) -> Vec<String> {
        self.compose(arguments, &[]).ok().lines().map(str::to_owned).collect()
    }
}
