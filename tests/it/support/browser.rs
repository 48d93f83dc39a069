//! A real headless browser, driven as a person would drive it. It is Chromium, unless `PINFALL_TEST_BROWSER` is
//! `firefox`.

use std::{
    env,
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use fantoccini::{
    Client, ClientBuilder, Locator,
    actions::{InputSource, KeyAction, KeyActions},
    elements::Element,
    key::Key,
    wd::WindowHandle,
};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

use super::prerequisite;

/// Long enough for a busy machine. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(90);
const BETWEEN_LOOKS: Duration = Duration::from_millis(40);
const PHONE_WIDTH: u32 = 360;
const PHONE_HEIGHT: u32 = 740;
/// With the pipe, Chromium ends when its driver does, however that ends.
const FLAGS: &str = "--headless --remote-debugging-pipe --window-size=1280,900 --lang=en-US --disable-gpu \
    --disable-quic --disable-dev-shm-usage --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync";

/// Dropping it closes it.
pub struct Browser {
    client: Client,
    runtime: Runtime,
    maker: BrowserMaker,
    _driver: Driver,
    _profile: TempDir,
}

struct Driver(Child);

#[derive(Clone, Copy, PartialEq)]
enum BrowserMaker {
    Chromium,
    Firefox,
}

#[derive(Clone, Copy, Default)]
struct Device {
    is_a_phone: bool,
    is_dark: bool,
}

impl Browser {
    /// `None` means that the test is skipped.
    pub fn start() -> Option<Self> {
        Self::on(Device::default())
    }

    /// With a touch screen 360 pixels wide. Firefox can't imitate a phone, so it has its narrowest window.
    pub fn phone() -> Option<Self> {
        Self::on(Device { is_a_phone: true, is_dark: false })
    }

    /// A phone that is set to dark mode.
    pub fn dark_phone() -> Option<Self> {
        Self::on(Device { is_a_phone: true, is_dark: true })
    }

    fn on(device: Device) -> Option<Self> {
        let maker = BrowserMaker::chosen();
        let (driver, program) = maker.programs()?;
        let (driver, port) = Driver::start(&driver, maker);
        let profile = TempDir::new().unwrap();
        let options = match maker {
            BrowserMaker::Chromium => {
                ("goog:chromeOptions".into(), chromium_options(&program, &profile, device))
            }
            BrowserMaker::Firefox => ("moz:firefoxOptions".into(), firefox_options(&program, device)),
        };

        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities([options].into_iter().collect());
        let client = runtime.block_on(builder.connect(&format!("http://127.0.0.1:{port}"))).unwrap();
        if maker == BrowserMaker::Firefox && device.is_a_phone {
            runtime.block_on(client.set_window_size(PHONE_WIDTH, PHONE_HEIGHT)).unwrap();
        }
        Some(Self { client, runtime, maker, _driver: driver, _profile: profile })
    }

    pub fn go(&self, url: &str) {
        self.runtime.block_on(self.client.goto(url)).unwrap();
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
    }

    /// Opens another window and turns to it. Gives the one that was left.
    pub fn open_window(&self) -> WindowHandle {
        self.turn_to(self.runtime.block_on(self.client.new_window(false)).unwrap().handle)
    }

    /// Gives the window that was left.
    pub fn turn_to(&self, window: WindowHandle) -> WindowHandle {
        let left = self.runtime.block_on(self.client.window()).unwrap();
        self.runtime.block_on(self.client.switch_to_window(window)).unwrap();
        left
    }

    /// Presses a key for each character, wherever the focus is. A newline is Enter, and arrows are arrows.
    pub fn press(&self, keys: &str) {
        let key = |character| match character {
            '\n' => Key::Enter.into(),
            '⌫' => Key::Backspace.into(),
            '←' => Key::Left.into(),
            '→' => Key::Right.into(),
            '↑' => Key::Up.into(),
            '↓' => Key::Down.into(),
            other => other,
        };
        let stroke = |actions: KeyActions, value| {
            actions.then(KeyAction::Down { value }).then(KeyAction::Up { value })
        };
        let actions = keys.chars().map(key).fold(KeyActions::new("keyboard".into()), stroke);
        self.runtime.block_on(self.client.perform_actions(actions)).unwrap();
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        let element = self.find(selector);
        // The driver doesn't scroll to an element that is under a phone's bottom bar, as a person would.
        self.script(&format!(
            "document.querySelector({})?.scrollIntoView({{ block: 'center' }})",
            json!(selector)
        ));
        self.runtime.block_on(element.click()).unwrap();
    }

    #[track_caller]
    pub fn fill(&self, selector: &str, text: &str) {
        let field = self.find(selector);
        self.runtime.block_on(field.clear()).unwrap();
        // Firefox's driver takes a date only as a whole value, so its digits are pressed one by one.
        let is_a_date = self.runtime.block_on(field.attr("type")).unwrap().as_deref() == Some("date");
        if self.maker == BrowserMaker::Firefox && is_a_date {
            self.script(&format!("document.querySelector({}).focus()", json!(selector)));
            return self.press(text);
        }
        self.runtime.block_on(field.send_keys(&text.replace('\n', &Key::Enter))).unwrap();
    }

    #[track_caller]
    pub fn choose(&self, selector: &str, value: &str) {
        self.runtime.block_on(self.find(selector).select_by_value(value)).unwrap();
    }

    #[track_caller]
    pub fn attach(&self, selector: &str, path: &str) {
        self.runtime.block_on(self.find(selector).send_keys(path)).unwrap();
    }

    /// Null while a page is on its way.
    pub fn script(&self, body: &str) -> Value {
        self.runtime.block_on(self.client.execute(body, Vec::new())).unwrap_or_default()
    }

    /// The text or value of everything that matches and has any, joined by spaces.
    pub fn text(&self, selector: &str) -> String {
        let read = "(each) => each.matches('input') ? each.value : each.innerText";
        let all = format!("[...document.querySelectorAll({})].map({read})", json!(selector));
        let text = self.script(&format!("return {all}.join(' ')"));
        text.as_str().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Waits until [`Self::text`] has this in it.
    #[track_caller]
    pub fn sees(&self, selector: &str, part: &str) {
        self.until(&format!("{part:?} in {selector}"), || self.text(selector).contains(part).then_some(()));
    }

    #[track_caller]
    pub fn find(&self, selector: &str) -> Element {
        self.until(selector, || self.runtime.block_on(self.client.find(Locator::Css(selector))).ok())
    }

    #[track_caller]
    fn until<T>(&self, what: &str, look: impl Fn() -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            if let Some(found) = look() {
                return found;
            }
            assert!(
                started.elapsed() < PATIENCE,
                "never saw {what}. The page has: {}",
                self.text("main, main input")
            );
            thread::sleep(BETWEEN_LOOKS);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.runtime.block_on(self.client.clone().close());
    }
}

impl BrowserMaker {
    fn chosen() -> Self {
        match env::var("PINFALL_TEST_BROWSER").as_deref() {
            Ok("firefox") => Self::Firefox,
            Ok("chromium") | Err(_) => Self::Chromium,
            Ok(other) => panic!("PINFALL_TEST_BROWSER is {other}, and must be chromium or firefox"),
        }
    }

    /// Returns the driver and the browser.
    fn programs(self) -> Option<(PathBuf, PathBuf)> {
        match self {
            Self::Chromium => prerequisite(
                on_path(&["chromedriver"]).zip(on_path(&["chromium", "chromium-browser", "google-chrome"])),
                "chromium and chromedriver on PATH",
            ),
            Self::Firefox => prerequisite(
                on_path(&["geckodriver"]).zip(on_path(&["firefox-esr", "firefox"])),
                "firefox and geckodriver on PATH",
            ),
        }
    }

    /// Returns what the driver prints just before its port.
    fn before_the_port(self) -> &'static str {
        match self {
            Self::Chromium => "successfully on port ",
            Self::Firefox => "Listening on 127.0.0.1:",
        }
    }
}

fn chromium_options(program: &Path, profile: &TempDir, device: Device) -> Value {
    let mut args: Vec<String> = FLAGS.split(' ').map(String::from).collect();
    args.push(format!("--user-data-dir={}", profile.path().display()));
    if is_roots(profile) {
        args.push("--no-sandbox".into());
    }
    if device.is_dark {
        args.push("--blink-settings=preferredColorScheme=0".into());
    }
    let mut options = json!({"binary": program, "args": args});
    if device.is_a_phone {
        options["mobileEmulation"] = json!({"deviceMetrics": {"width": PHONE_WIDTH, "height": PHONE_HEIGHT}});
    }
    options
}

fn firefox_options(program: &Path, device: Device) -> Value {
    json!({
        "binary": program,
        "args": ["-headless", "-width", "1280", "-height", "900"],
        "prefs": {
            "intl.accept_languages": "en-US",
            "layout.css.prefers-color-scheme.content-override": if device.is_dark { 0 } else { 1 },
        },
    })
}

impl Driver {
    /// With the port that it chose. It gives up where that is free for IPv6 and taken for IPv4, so it gets several tries.
    fn start(program: &Path, maker: BrowserMaker) -> (Self, u16) {
        (0..5).find_map(|_| Self::try_to_start(program, maker)).expect("the driver should say its port")
    }

    fn try_to_start(program: &Path, maker: BrowserMaker) -> Option<(Self, u16)> {
        let mut command = Command::new(program);
        let mut driver =
            Self(command.arg("--port=0").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let port =
            |line: String| line.split_once(maker.before_the_port())?.1.trim_end_matches('.').parse().ok();
        let mut said = BufReader::new(driver.0.stdout.take().unwrap());
        let port = (&mut said).lines().map_while(Result::ok).find_map(port)?;
        // Firefox goes on writing here, and would stop once the pipe was full.
        thread::spawn(move || io::copy(&mut said, &mut io::sink()));
        Some((driver, port))
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn on_path(names: &[&str]) -> Option<PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH")?).collect();
    let files = names.iter().map(|name| format!("{name}{}", env::consts::EXE_SUFFIX));
    files.flat_map(|file| folders.iter().map(move |folder| folder.join(&file))).find(|path| path.is_file())
}

/// Chromium's sandbox won't start for root.
#[cfg(unix)]
fn is_roots(own: &TempDir) -> bool {
    std::os::unix::fs::MetadataExt::uid(&own.path().metadata().unwrap()) == 0
}

#[cfg(not(unix))]
fn is_roots(_: &TempDir) -> bool {
    false
}
