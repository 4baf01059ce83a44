//! Drives headless Chromium over its debugging pipe, and Firefox by a script in the page.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use super::{Course, Ran};

/// Runs the body of a function at the page's end, and prints what it returns as `seen [...]`.
pub(crate) fn in_firefox(course: &Course, page: &str, script: &str) -> Ran {
    let preferences = [
        "browser.dom.window.dump.enabled\", true",
        "network.captive-portal-service.enabled\", false",
        "network.connectivity-service.enabled\", false",
        "datareporting.policy.dataSubmissionEnabled\", false",
    ];
    let preferences = preferences.map(|one| format!("user_pref(\"{one});\n")).concat();
    let driver = format!("<script>dump(`seen [${{(() => {{ {script} }})()}}]\\n`)</script>");
    course.write("profile/user.js", preferences).write("driven.html", course.read(page) + &driver);
    let firefox = "HOME=$PWD timeout 120 firefox-esr --headless --offline --profile profile \
        --screenshot $PWD/shot.png file://$PWD/driven.html";
    course.shell(firefox).exits(0)
}

pub(crate) struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    sent: u64,
    events: Vec<Value>,
    _profile: tempfile::TempDir,
}

impl Browser {
    pub(crate) fn new() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let flags = "--headless --disable-gpu --disable-quic --no-first-run \
            --disable-background-networking --disable-component-update --disable-sync \
            --remote-debugging-pipe --window-size=1300,900";
        let mut command = Command::new("sh");
        command
            .args(["-c", "exec chromium \"$@\" 3<&0 4>&1 </dev/null >/dev/null 2>&1", "sh"])
            .args(flags.split(' '));
        // Chromium refuses to start as root with its own sandbox on.
        command
            .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self {
            process,
            replies,
            session: None,
            sent: 0,
            events: Vec::new(),
            _profile: profile,
        };
        let target =
            browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].clone();
        browser.session =
            Some(
                browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))
                    ["sessionId"]
                    .clone(),
            );
        for method in ["Runtime.enable", "Log.enable", "Network.enable", "Page.enable"] {
            browser.call(method, json!({}));
        }
        browser
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.sent += 1;
        let mut message = json!({"id": self.sent, "method": method, "params": parameters});
        self.session.iter().for_each(|session| message["sessionId"] = session.clone());
        write!(self.process.stdin.as_mut().unwrap(), "{message}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            let reply: Value =
                serde_json::from_slice(bytes.strip_suffix(b"\0").expect("Chromium has ended"))
                    .unwrap();
            if reply["id"] == self.sent {
                assert!(reply["error"].is_null(), "{reply}");
                return reply["result"].clone();
            }
            self.events.push(reply);
        }
    }

    pub(crate) fn phone() -> Self {
        let mut browser = Self::new();
        let screen = json!({"width": 390, "height": 844, "deviceScaleFactor": 1, "mobile": false});
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        browser
    }

    pub(crate) fn open(&mut self, page: &Path) {
        self.call("Page.navigate", json!({"url": format!("file://{}", page.display())}));
        super::eventually(|| {
            self.eval("document.readyState + location.pathname")
                == format!("complete{}", page.display())
        });
    }

    pub(crate) fn eval(&mut self, expression: &str) -> Value {
        let reply =
            self.call("Runtime.evaluate", json!({"expression": expression, "returnByValue": true}));
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].clone()
    }

    /// The text of each visible match.
    pub(crate) fn texts(&mut self, selector: &str) -> Vec<String> {
        serde_json::from_value(self.eval(&format!(
            "[...document.querySelectorAll({selector:?})].filter(e \
            => e.checkVisibility()).map(e => e.textContent.trim())"
        )))
        .unwrap()
    }

    /// With the mouse.
    pub(crate) fn click(&mut self, selector: &str) {
        let at = self.eval(&format!(
            "(e => (e.scrollIntoView({{block: 'center'}}), \
            e.getBoundingClientRect().toJSON()))(document.querySelector({selector:?}))"
        ));
        let [x, y] = [("x", "width"), ("y", "height")]
            .map(|(edge, size)| at[edge].as_f64().unwrap() + at[size].as_f64().unwrap() / 2.0);
        for kind in ["mousePressed", "mouseReleased"] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}),
            );
        }
    }

    /// Clicks each "Save NAME" button, and returns the names once the files are in the folder.
    pub(crate) fn save_all(&mut self, buttons: &str, folder: &Path) -> Vec<String> {
        self.call("Page.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": folder}));
        let mut names = Vec::new();
        for (index, label) in self.texts(buttons).iter().enumerate() {
            self.eval(&format!("all({buttons:?})[{index}].id = 'save-{index}'"));
            self.click(&format!("#save-{index}"));
            let name = label.strip_prefix("Save ").unwrap();
            super::eventually(|| folder.join(name).metadata().is_ok_and(|file| file.len() > 0));
            names.push(name.to_owned());
        }
        names
    }

    /// As a person does in the dialog of a file input.
    pub(crate) fn give_file(&mut self, selector: &str, file: &Path) {
        let expression = format!("document.querySelector({selector:?})");
        let input = self.call("Runtime.evaluate", json!({"expression": expression}));
        let choice = json!({"objectId": input["result"]["objectId"], "files": [file]});
        self.call("DOM.setFileInputFiles", choice);
    }

    pub(crate) fn press(&mut self, key: &str, code: u32) {
        for kind in ["keyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code}),
            );
        }
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Console output, errors, dialogs, and every request but those for the pages themselves.
    pub(crate) fn complaints(&self) -> Vec<&Value> {
        let is_complaint = |event: &&Value| match event["method"].as_str().unwrap_or_default() {
            "Network.requestWillBeSent" => {
                event["params"]["type"] != "Document"
                    && event["params"]["request"]["url"] != "data:,"
            }
            method => [
                "Runtime.consoleAPICalled",
                "Runtime.exceptionThrown",
                "Log.entryAdded",
                "Page.javascriptDialogOpening",
            ]
            .contains(&method),
        };
        self.events.iter().filter(is_complaint).collect()
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe closes.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
