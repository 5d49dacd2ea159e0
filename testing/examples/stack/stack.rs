//! One Compose project of docker-compose.yml.

use std::net::TcpListener;
use std::process::Command;

use gps_testing::{PASSWORD, Run, assert_holds, eventually};
use serde_json::{Value, json};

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

    /// Two containers reach the published port over IPv6, by way of this machine's address on a network of
    /// their own. One of them guesses passwords until it is barred.
    pub(crate) async fn tells_ipv6_visitors_apart(&self) {
        let network = format!("{}_visitors", self.project);
        let [subnet, machine] = ["/64", "1"].map(|end| format!("fd17:29:{:x}::{end}", self.port));
        docker(&[
            "network",
            "create",
            "--ipv6",
            "--subnet",
            &subnet,
            "--gateway",
            &machine,
            &network,
        ])
        .ok();
        let (caddy, port) =
            (format!("{}-caddy6", self.project), format!("[{machine}]:{}", self.port));
        let script = |password: &str, times: u8| {
            let body = json!({"name": "admin", "password": password});
            format!(
                "for n in $(seq {times}); do wget -qO- --header 'Content-Type: application/json' --post-data '{body}' http://{port}/v1/tokens 2>&1; done; true"
            )
        };
        self.compose(
            &[
                "run",
                "--detach",
                "--no-deps",
                "--name",
                &caddy,
                "--publish",
                &format!("{port}:1728"),
                "caddy",
            ],
            &[],
        )
        .ok();
        let [guesser, owner] = ["guesser", "owner"].map(|name| format!("{}-{name}", self.project));
        for name in [&guesser, &owner] {
            docker(&[
                "run",
                "--detach",
                "--name",
                name,
                "--network",
                &network,
                "gps-stand-in/base",
                "sleep",
                "300",
            ])
            .ok();
        }
        let run =
            |visitor: &str, script: String| docker(&["exec", visitor, "sh", "-c", &script]).ok();
        eventually(async || run(&guesser, script("a guess", 6)).contains("429"), true).await;
        assert_holds(&run(&owner, script(PASSWORD, 1)), "accessToken");
        docker(&["rm", "--force", &caddy, &guesser, &owner]).ok();
        docker(&["network", "rm", &network]).ok();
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
