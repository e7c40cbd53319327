//! Drives headless Chromium over its DevTools pipe, with real key presses and clicks.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::{Lab, eventually};

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync --window-size=1280,900";
/// Chromium's own pages, such as its first tab and its address bar, would cost more than the report.
const BARE: &str = "--no-startup-window --disable-extensions --disable-default-apps \
    --disable-component-extensions-with-background-pages --disable-field-trial-config \
    --disable-software-rasterizer --disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,\
    InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess";

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    /// Exceptions, dialogs and requests, all of which a report must do without.
    incidents: Vec<Value>,
}

impl Browser {
    pub fn open(lab: &Lab, file: &str) -> Self {
        let mut command = lab.program("sh");
        command.args(["-c", "exec chromium \"$@\" 3<&0 4>&1 </dev/null >/dev/null 2>&1", "sh"]);
        command.args(FLAGS.split_whitespace()).args(BARE.split_whitespace());
        command.arg(format!("--user-data-dir={}", lab.path("../browser").display()));
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, session: None, calls: 0, incidents: Vec::new() };
        let page = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let target = json!({ "targetId": page["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", target)["sessionId"].take());
        for domain in ["Runtime", "Page", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        browser.visit(&format!("file://{}", lab.path(file).display()));
        browser
    }

    /// Loads the page anew, as one who was sent its address would.
    pub fn visit(&mut self, address: &str) {
        self.go("about:blank");
        self.go(address);
    }

    pub fn go(&mut self, address: &str) {
        self.call("Page.navigate", json!({ "url": address }));
        self.wait_for(address);
    }

    /// The browser's Back button for -1, and Forward for 1.
    pub fn travel(&mut self, step: i64) {
        let history = self.call("Page.getNavigationHistory", json!({}));
        let entry =
            &history["entries"][(history["currentIndex"].as_i64().unwrap() + step) as usize];
        self.call("Page.navigateToHistoryEntry", json!({ "entryId": entry["id"] }));
        self.wait_for(entry["url"].as_str().unwrap());
    }

    fn wait_for(&mut self, address: &str) {
        // Between two pages, Chromium may answer with an error.
        let question = json!({ "expression": "location.href + document.readyState" });
        eventually("the page has loaded", || {
            let reply = self.send("Runtime.evaluate", question.clone());
            reply["result"]["result"]["value"] == format!("{address}complete")
                && self.send("Page.getNavigationHistory", json!({}))["error"].is_null()
        });
    }

    pub fn address(&mut self) -> String {
        self.ask("location.href").as_str().unwrap().into()
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let size =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        let mut reply = self.send(method, parameters);
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].take()
    }

    fn send(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.process.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium has ended");
            let reply: Value = serde_json::from_slice(&bytes).unwrap();
            if reply["id"] == self.calls {
                return reply;
            }
            let address = reply["params"]["request"]["url"].as_str().unwrap_or_default();
            match reply["method"].as_str().unwrap_or_default() {
                "Page.javascriptDialogOpening" => panic!("the page opened a dialog: {reply}"),
                "Network.requestWillBeSent" if reply["params"]["type"] == "Document" => {}
                "Network.requestWillBeSent" if address.starts_with("data:") => {}
                "Network.requestWillBeSent" | "Runtime.exceptionThrown" => {
                    self.incidents.push(reply)
                }
                _ => {}
            }
        }
    }

    pub fn ask(&mut self, expression: &str) -> Value {
        let question = json!({ "expression": expression, "returnByValue": true });
        let mut answer = self.call("Runtime.evaluate", question);
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {answer}");
        assert!(self.incidents.is_empty(), "{:#?}", self.incidents);
        answer["result"]["value"].take()
    }

    /// The text of everything that `selector` finds.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({selector:?})].map(it => it.textContent)");
        serde_json::from_value(self.ask(&all)).unwrap()
    }

    /// Scrolls to what `selector` finds, and gives its middle.
    pub fn find(&mut self, selector: &str) -> [f64; 2] {
        let middle = self.ask(&format!(
            "{{ const it = document.querySelector({selector:?}); it.scrollIntoView({{ block: 'nearest' }});
                const box = it.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }}"
        ));
        serde_json::from_value(middle).unwrap()
    }

    pub fn click(&mut self, selector: &str) {
        let middle = self.find(selector);
        self.drag(middle, middle, 1);
    }

    /// `count` is 2 for the second half of a double click.
    pub fn drag(&mut self, from: [f64; 2], to: [f64; 2], count: u32) {
        for (kind, [x, y]) in [("mousePressed", from), ("mouseReleased", to)] {
            let event =
                json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": count });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Presses each of the keys, which are separated by spaces.
    pub fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            let (code, text) = match key {
                "Enter" => (13, "\r"),
                "Escape" => (27, ""),
                "Tab" => (9, ""),
                _ if key.chars().count() == 1 => (0, key),
                _ => (0, ""),
            };
            for kind in ["keyDown", "keyUp"] {
                let event = json!({ "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code });
                self.call("Input.dispatchKeyEvent", event);
            }
        }
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe is closed, which `wait` does first.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
