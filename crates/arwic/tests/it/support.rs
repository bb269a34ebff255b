//! Starts the program, servers, bots and displays, and stops them when a test ends.

use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, UdpSocket};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub(crate) const PASSWORD: &str = "correct-horse-42";
/// How long any wait may take. Only a test that has hung gets near it.
const TIMEOUT: Duration = Duration::from_secs(90);

/// A temporary folder that is the program's working folder and home.
pub(crate) struct Home(TempDir);

impl Home {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    /// A command that runs the program, isolated from the developer's own settings and display.
    pub(crate) fn arwic(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arwic"));
        command.args(args).current_dir(self.path()).env("HOME", self.path()).stdin(Stdio::null());
        for name in ["CONFIG", "CACHE", "DATA", "STATE"] {
            command.env(format!("XDG_{name}_HOME"), self.path().join(name.to_lowercase()));
        }
        for name in ["ARWIC_DATS", "ARWIC_ACCOUNT", "ARWIC_LOG", "DISPLAY", "WAYLAND_DISPLAY"] {
            command.env_remove(name);
        }
        command.env("ARWIC_PASSWORD", PASSWORD).env("XDG_RUNTIME_DIR", self.path());
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Output {
        self.arwic(args).output().unwrap()
    }

    /// The output of a command that must succeed.
    pub(crate) fn stdout(&self, args: &[&str]) -> String {
        let output = self.run(args);
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub(crate) fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.stdout(args)).unwrap()
    }

    /// The one error line of a command that must exit with `status`.
    pub(crate) fn error(&self, args: &[&str], status: i32) -> String {
        error_line(&self.run(args), status)
    }

    /// Starts `arwic serve` on free ports and waits until it listens. Returns the process and its address.
    pub(crate) fn serve(&self, args: &[&str]) -> (Running, String) {
        let port = free_ports().to_string();
        let mut server = Running::start(self.arwic(&["serve", "--port", &port]).args(args));
        server.wait_for(|line| line.contains("listening"));
        (server, format!("127.0.0.1:{port}"))
    }

    /// A bot that is in the world and waits for lines.
    pub(crate) fn bot(&self, address: &str, account: &str) -> Running {
        let mut bot = Running::start(&mut self.arwic(&["bot", address, "--account", account]));
        bot.wait_for_json(|event| event["state"] == "in_world");
        bot
    }

    /// Checks that the account's last client said goodbye. If it had not, a new login would need a second try.
    #[cfg(feature = "window")]
    pub(crate) fn assert_logged_off(&self, address: &str, account: &str) {
        let mut bot = self.bot(address, account);
        assert_eq!(bot.finish(), Some(0));
        assert!(!bot.seen.iter().any(|line| line.contains("\"retrying\"")), "{:#?}", bot.seen);
    }
}

pub(crate) fn error_line(output: &Output, status: i32) -> String {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{stderr}");
    let lines: Vec<_> = stderr.lines().filter(|line| line.starts_with("arwic: ")).collect();
    assert_eq!(lines.len(), 1, "{stderr}");
    lines[0].to_owned()
}

/// The first of four free ports in a row, below the range that the system hands out.
pub(crate) fn free_ports() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let free =
        |port| UdpSocket::bind(("127.0.0.1", port)).is_ok() && TcpListener::bind(("127.0.0.1", port)).is_ok();
    loop {
        let slot = (std::process::id() * 61 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 4000;
        let first = 12_000 + 4 * slot as u16;
        if (first..first + 4).all(free) {
            return first;
        }
    }
}

/// Polls until `ready` gives a value.
pub(crate) fn eventually<T>(what: &str, mut ready: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = ready() {
            return value;
        }
        assert!(start.elapsed() < TIMEOUT, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A process whose output is read line by line. It is killed when dropped.
pub(crate) struct Running {
    pub(crate) child: Child,
    lines: Receiver<String>,
    pub(crate) seen: Vec<String>,
}

impl Running {
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines, seen: Vec::new() }
    }

    pub(crate) fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub(crate) fn wait_for(&mut self, mut wanted: impl FnMut(&str) -> bool) -> String {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            let Ok(line) = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) else {
                panic!("the line never came; there were:\n{}", self.seen.join("\n"));
            };
            self.seen.push(line.clone());
            if wanted(&line) {
                return line;
            }
        }
    }

    pub(crate) fn wait_for_json(&mut self, mut wanted: impl FnMut(&Value) -> bool) -> Value {
        let line = self.wait_for(|line| serde_json::from_str(line).is_ok_and(|value| wanted(&value)));
        serde_json::from_str(&line).unwrap()
    }

    /// Ends the input, waits for the exit, adds the remaining lines to `seen` and returns the status.
    pub(crate) fn finish(&mut self) -> Option<i32> {
        drop(self.child.stdin.take());
        let status = eventually("the process to exit", || self.child.try_wait().unwrap());
        self.seen.extend(self.lines.iter());
        status.code()
    }

    /// Sends a signal such as `TERM`.
    pub(crate) fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// An X display of a test's own, driven with xdotool.
#[cfg(feature = "window")]
pub(crate) struct Display {
    server: Running,
    pub(crate) name: String,
}

#[cfg(feature = "window")]
impl Display {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{width}x{height}x24"),
        ]);
        let mut server = Running::start(xvfb.stderr(Stdio::null()));
        let name = format!(":{}", server.wait_for(|_| true));
        Self { server, name }
    }

    /// Starts `command` here, and gives its window the keyboard, since there is no window manager to do so.
    pub(crate) fn open(&self, command: &mut Command) -> Running {
        let mut program = Running::start(command.env("DISPLAY", &self.name));
        let window = eventually("a window", || {
            assert_eq!(
                program.child.try_wait().unwrap(),
                None,
                "the program ended before it opened a window"
            );
            self.xdotool(&["search", "--onlyvisible", "--name", "Arwic"]).lines().next().map(str::to_owned)
        });
        self.xdotool(&["windowmove", &window, "0", "0", "windowfocus", &window]);
        program
    }

    pub(crate) fn xdotool(&self, args: &[&str]) -> String {
        let output = Command::new("xdotool").args(args).env("DISPLAY", &self.name).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }
}

#[cfg(feature = "window")]
impl Drop for Display {
    /// Stops Xvfb with SIGTERM, so that it removes its socket and lock file.
    fn drop(&mut self) {
        self.server.signal("TERM");
        let _ = self.server.child.wait();
    }
}
