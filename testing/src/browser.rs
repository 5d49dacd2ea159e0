//! Headless Chromium, driven over WebDriver.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use base64::prelude::{BASE64_STANDARD, Engine};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use reqwest::Client;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{PATIENCE, Server, pause, text};

/// What WebDriver calls the field that identifies an element.
const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

/// A browser that visits one server. It ends when it is dropped.
pub struct Browser {
    driver: Child,
    http: Client,
    session: String,
    site: String,
    home: TempDir,
}

/// The driver and its port, unless it has ended.
fn start_driver(home: &Path) -> Option<(Child, String)> {
    let mut command = Command::new("chromedriver");
    command.arg("--port=0").env("HOME", home).env("TMPDIR", home);
    command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut driver = command.spawn().expect("there is no chromedriver; `make test` installs it");
    let port = BufReader::new(driver.stdout.as_mut().unwrap()).lines().find_map(|line| {
        Some(line.ok()?.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned())
    });
    if port.is_none() {
        driver.wait().unwrap();
    }
    Some((driver, port?))
}

impl Browser {
    pub async fn start(server: &Server) -> Self {
        Self::at(&server.url()).await
    }

    pub async fn at(site: &str) -> Self {
        // Chromium makes a socket here, so the path must be short.
        let home = TempDir::with_prefix_in("gps-browser-", "/tmp").unwrap();
        // It takes a free port of IPv6, and gives up if the same one of IPv4 is in use.
        let started = (0..5).find_map(|_| start_driver(home.path()));
        let (driver, port) = started.expect("chromedriver did not start");
        let session = format!("http://127.0.0.1:{port}/session");
        let http = Client::builder().no_proxy().timeout(3 * PATIENCE).build().unwrap();
        let mut browser = Self { driver, http, session, site: site.to_owned(), home };

        let arguments = [
            "--headless",
            // Its sandbox does not start as root, nor in most containers.
            "--no-sandbox",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--disable-component-update",
            // Pages of its own, and spare processes, which would be half of the work of starting.
            "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--window-size=1200,900",
            &format!("--user-data-dir={}", browser.home.path().join("profile").display()),
        ];
        let wanted = json!({
            "goog:chromeOptions": {"args": arguments},
            "timeouts": {"implicit": PATIENCE.as_millis() as u64},
        });
        let opened = browser.send("", json!({"capabilities": {"alwaysMatch": wanted}})).await;
        browser.session += &format!("/{}", text(&opened.unwrap()["sessionId"]));
        browser
    }

    async fn send(&self, path: &str, body: Value) -> Result<Value, Value> {
        let answer = self.http.post(format!("{}{path}", self.session)).json(&body).send();
        let answer = answer.await.unwrap();
        let is_done = answer.status().is_success();
        let value = answer.json::<Value>().await.unwrap()["value"].take();
        if is_done { Ok(value) } else { Err(value) }
    }

    pub async fn open(&self, path: &str) {
        self.send("/url", json!({"url": format!("{}{path}", self.site)})).await.unwrap();
    }

    /// Waits for the element that a CSS selector names, and does something to it.
    async fn act(&self, selector: &str, action: &str, body: Value) {
        let found =
            self.send("/element", json!({"using": "css selector", "value": selector})).await;
        let element = text(&found.unwrap()[ELEMENT]);
        self.send(&format!("/element/{element}/{action}"), body).await.unwrap();
    }

    pub async fn click(&self, selector: &str) {
        self.act(selector, "click", json!({})).await;
    }

    /// Types into an element. Into a file's field, it types the path.
    pub async fn type_into(&self, selector: &str, keys: &str) {
        self.act(selector, "value", json!({"text": keys})).await;
    }

    /// Saves a picture of the whole page in the folder `GPS_SCREENSHOTS`, if that is set.
    pub async fn screenshot(&self, name: &str) {
        let Some(folder) = std::env::var_os("GPS_SCREENSHOTS") else { return };
        let size = "({x: 0, y: 0, scale: 1, width: document.documentElement.scrollWidth,
            height: document.documentElement.scrollHeight})";
        let whole =
            json!({"captureBeyondViewport": true, "clip": self.evaluate(size).await.unwrap()});
        let picture = self.devtools("Page.captureScreenshot", whole).await;
        let picture = BASE64_STANDARD.decode(text(&picture["data"])).unwrap();
        std::fs::write(Path::new(&folder).join(format!("{name}.png")), picture).unwrap();
    }

    /// Checks that the page fits a small phone's width, and takes a screenshot at both sizes.
    pub async fn check_on_phone(&self, name: &str) {
        self.screenshot(name).await;
        self.become_phone().await;
        self.screenshot(&format!("{name}-phone")).await;
        let width = self.evaluate("document.documentElement.scrollWidth").await;
        assert_eq!(width, Ok(json!(360)), "{name} is wider than a phone");
        self.devtools("Emulation.clearDeviceMetricsOverride", json!({})).await;
    }

    async fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.send("/goog/cdp/execute", json!({"cmd": command, "params": parameters})).await.unwrap()
    }

    /// Gives it the screen of a small phone.
    pub async fn become_phone(&self) {
        let screen = json!({"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": true});
        self.devtools("Emulation.setDeviceMetricsOverride", screen).await;
    }

    /// Gives it the screen of a tablet that is held upright.
    pub async fn become_tablet(&self) {
        let screen = json!({"width": 768, "height": 1024, "deviceScaleFactor": 1, "mobile": true});
        self.devtools("Emulation.setDeviceMetricsOverride", screen).await;
    }

    /// Puts a `mouse` or a `touch` down on the left of an element, wherever that is on the screen.
    /// False if there is no such element now.
    pub async fn point_at(&self, device: &str, selector: &str) -> bool {
        let place = format!("document.querySelector({selector:?})?.getBoundingClientRect()");
        let place = self.evaluate(&place).await.unwrap_or_default();
        let Some((x, y)) = place["x"].as_f64().zip(place["y"].as_f64()) else { return false };
        let steps = json!([
            {"type": "pointerMove", "x": x as i32 + 10, "y": y as i32 + 15, "duration": 0},
            {"type": "pointerDown", "button": 0},
            // A finger stays down for a moment.
            {"type": "pause", "duration": if device == "touch" { 50 } else { 0 }},
            {"type": "pointerUp", "button": 0},
        ]);
        let pointer = json!({"type": "pointer", "id": device, "parameters": {"pointerType": device}, "actions": steps});
        self.send("/actions", json!({"actions": [pointer]})).await.unwrap();
        true
    }

    /// Presses keys, wherever the focus is.
    pub async fn press(&self, keys: &str) {
        let steps = keys
            .chars()
            .flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key})));
        let keyboard = json!({"type": "key", "id": "keyboard", "actions": Vec::from_iter(steps)});
        self.send("/actions", json!({"actions": [keyboard]})).await.unwrap();
    }

    /// Whether the page has such an element now.
    pub async fn has(&self, selector: &str) -> bool {
        self.evaluate(&format!("!!document.querySelector({selector:?})")).await == Ok(json!(true))
    }

    /// The value of a JavaScript expression.
    pub async fn evaluate(&self, expression: &str) -> Result<Value, Value> {
        self.send("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
            .await
    }

    /// Waits until the page has loaded and an element shows this text, and returns all that it shows.
    pub async fn expect(&self, selector: &str, part: &str) -> String {
        let read = format!(
            "document.readyState == 'complete' && document.querySelector({selector:?}).innerText"
        );
        let start = Instant::now();
        loop {
            // While one page gives way to the next, there is nothing to read.
            let shown = text(&self.evaluate(&read).await.unwrap_or_default());
            let shown = shown.split_whitespace().collect::<Vec<_>>().join(" ");
            if shown.contains(part) {
                return shown;
            }
            assert!(start.elapsed() < PATIENCE, "no {part:?} in {selector}: {shown}");
            tokio::time::sleep(pause(start)).await;
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium is in the driver's process group.
        let _ = killpg(Pid::from_raw(self.driver.id() as i32), Signal::SIGKILL);
        let _ = self.driver.wait();
    }
}
