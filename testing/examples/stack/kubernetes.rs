//! Runs the pods that an API server made from deploy/kubernetes, each as a Docker container with the pod's
//! own command, settings, rights and probes. A network alias stands for each headless service.

use std::time::Duration;

use gps_testing::{Caller, eventually, text};
use serde_json::Value;

use crate::stack::docker;
use crate::tables::Tables;

struct Cluster {
    /// What `scripts/test-kubernetes` named the network, and removes with all that is on it.
    network: String,
    objects: Vec<Value>,
}

impl Cluster {
    fn all(&self, kind: &str) -> impl Iterator<Item = &Value> {
        self.objects.iter().filter(move |object| object["kind"] == kind)
    }

    fn settings(&self, container: &Value) -> Vec<String> {
        let mut settings = Vec::new();
        for source in container["envFrom"].as_array().unwrap() {
            let map = self
                .all("ConfigMap")
                .find(|map| map["metadata"]["name"] == source["configMapRef"]["name"]);
            let pairs = map.into_iter().flat_map(|map| map["data"].as_object().unwrap());
            settings.extend(pairs.map(|(name, value)| format!("{name}={}", text(value))));
            settings.extend(
                (source["secretRef"]["name"] == "gps").then(|| std::env::var("SECRET").unwrap()),
            );
        }
        // Only a cluster can give a pod's own address. Without it, the server finds the same one.
        let own =
            container["env"].as_array().unwrap().iter().filter(|one| one["value"].is_string());
        settings
            .into_iter()
            .chain(own.map(|one| format!("{}={}", text(&one["name"]), text(&one["value"]))))
            .collect()
    }

    /// Starts a pod under a name, and waits until its probes pass.
    async fn start(&self, pod: &Value, name: &str) {
        let (container, user) = (&pod["spec"]["containers"][0], &pod["spec"]["securityContext"]);
        let mut run = [
            "run",
            "--detach",
            "--name",
            name,
            "--network",
            &self.network,
            "--publish",
            "127.0.0.1::1728",
        ]
        .map(String::from)
        .to_vec();
        let mut add = |flag: &str, value: String| run.push(format!("--{flag}={value}"));
        add("user", format!("{}:{}", user["runAsUser"], user["runAsGroup"]));
        add("read-only", text(&container["securityContext"]["readOnlyRootFilesystem"]));
        add("cap-drop", text(&container["securityContext"]["capabilities"]["drop"][0]));
        add("stop-timeout", text(&pod["spec"]["terminationGracePeriodSeconds"]));
        add("memory", text(&container["resources"]["limits"]["memory"]).replace('i', ""));
        container["volumeMounts"]
            .as_array()
            .unwrap()
            .iter()
            .for_each(|mount| add("tmpfs", text(&mount["mountPath"])));
        self.settings(container).into_iter().for_each(|setting| add("env", setting));
        for service in self.all("Service").filter(|service| service["spec"]["clusterIP"] == "None")
        {
            let mut wanted = service["spec"]["selector"].as_object().unwrap().iter();
            if wanted.all(|(label, value)| pod["metadata"]["labels"][label] == *value) {
                add("network-alias", text(&service["metadata"]["name"]));
            }
        }
        run.push("gps-stand-in/server".to_owned());
        run.extend(container["args"].as_array().unwrap().iter().map(text));
        docker(&Vec::from_iter(run.iter().map(String::as_str))).ok();
        for probe in ["startupProbe", "readinessProbe", "livenessProbe"]
            .map(|probe| &container[probe]["httpGet"])
        {
            let port = container["ports"]
                .as_array()
                .unwrap()
                .iter()
                .find(|port| port["name"] == probe["port"])
                .unwrap();
            let url = format!("http://127.0.0.1:{}{}", port["containerPort"], text(&probe["path"]));
            eventually(async || docker(&["exec", name, "wget", "-qO-", &url]).code, Some(0)).await;
        }
    }
}

/// `objects` is a file of what `kubectl get` printed.
pub(crate) async fn run(objects: &str) {
    let mut list: Value = serde_json::from_slice(&std::fs::read(objects).unwrap()).unwrap();
    let cluster = Cluster {
        network: std::env::var("NETWORK").unwrap(),
        objects: serde_json::from_value(list["items"].take()).unwrap(),
    };
    let pods = Vec::from_iter(
        cluster
            .all("Pod")
            .map(|pod| (pod, format!("{}-{}", cluster.network, text(&pod["metadata"]["name"])))),
    );
    for (pod, name) in &pods {
        cluster.start(pod, name).await;
    }
    let (front, others): (Vec<_>, Vec<_>) =
        pods.iter().partition(|(_, name)| name.contains("-front-"));
    let visitor =
        Caller::at(&format!("http://{}", docker(&["port", &front[0].1, "1728"]).ok().trim()));
    let tables = Tables::open(&visitor, 4, Duration::from_millis(200)).await;
    tables.play_on().await;
    tables.upload_yahtzee().await;
    println!("Four tables play on {} pods.", pods.len());

    for (pod, name) in others {
        cluster.start(pod, &format!("{name}-next")).await;
        docker(&["stop", name]).ok();
        assert_eq!(docker(&["inspect", "--format", "{{.State.ExitCode}}", name]).ok(), "0\n");
        tables.play_on().await;
    }
    let (moves, boards) = tables.finish_and_compare().await;
    docker(&["exec", &front[1].1, "gps-server", "check"]).ok();
    println!(
        "Every pod behind the front was replaced, and {moves} moves and {boards} results are there once each."
    );
}
