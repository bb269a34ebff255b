//! One WebSocket connection, from the HTTP request to the close.

use super::message::Request;
use arwic_common::{Rate, TokenBucket};
use arwic_server::{ClientId, Gateway, Server, StepEvent};
use arwic_terrain::Direction;
use mio::net::TcpStream;
use serde::Serialize;
use serde_json::json;
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tungstenite::handshake::server::{self as http, Callback, ErrorResponse, ServerHandshake};
use tungstenite::handshake::{HandshakeError, MidHandshake};
use tungstenite::http::StatusCode;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

const MAX_FRAME: usize = 4096;
/// The limit on a client's frames. Moves are not counted, since the server paces those itself.
const FRAME_RATE: Rate = Rate::new(50.0, 256.0);
/// The limit on a client's bytes. It also covers what is not yet a whole frame: headers, and empty fragments.
const BYTE_RATE: Rate = Rate::new(32.0 * 1024.0, 128.0 * 1024.0);
/// The most moves that wait for their turn. Further ones stay unread, so TCP slows their sender down.
const MAX_QUEUED_MOVES: usize = 256;
/// The most bytes that are held for a client that does not read. Beyond that it is dropped.
const MAX_UNSENT: usize = 256 << 10;
const HELLO_TIMEOUT: Duration = Duration::from_secs(10);
const PING_AFTER: Duration = Duration::from_secs(20);
const IDLE_TIMEOUT: Duration = Duration::from_secs(60);
/// How long a refused client has to read why. Closing sooner, with its bytes unread, would reset the connection.
const LINGER: Duration = Duration::from_secs(2);

pub(super) struct Connection {
    client: ClientId,
    socket: Socket,
    stage: Stage,
    /// Whether the server must be told when this ends.
    logged_in: bool,
    frames: TokenBucket,
    queued_moves: VecDeque<Direction>,
    /// Whether reading stopped because the move queue was full. Polling will not report the unread data again.
    reading_paused: bool,
    /// Whether the server has a move that it has not answered.
    move_pending: bool,
    deadline: Duration,
    pinged: bool,
}

enum Socket {
    Opening(MidHandshake<ServerHandshake<RateLimitedStream, OriginCheck>>),
    Open(WebSocket<RateLimitedStream>),
    Gone,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    AwaitingHello,
    LoggingIn,
    Playing,
    Closing,
}

impl Connection {
    pub(super) fn new(
        now: Duration,
        client: ClientId,
        stream: TcpStream,
        allowed: Arc<[String]>,
    ) -> io::Result<Self> {
        let check = OriginCheck { allowed, own: stream.local_addr()? };
        let config = WebSocketConfig::default()
            .read_buffer_size(MAX_FRAME)
            .write_buffer_size(16 << 10)
            .max_write_buffer_size(MAX_UNSENT)
            .max_frame_size(Some(MAX_FRAME))
            .max_message_size(Some(MAX_FRAME));
        let stream = RateLimitedStream { stream, bytes: TokenBucket::full(), now };
        Ok(Self {
            client,
            socket: Socket::Opening(ServerHandshake::start(stream, check, Some(config))),
            stage: Stage::AwaitingHello,
            logged_in: false,
            frames: TokenBucket::full(),
            queued_moves: VecDeque::new(),
            reading_paused: false,
            move_pending: false,
            deadline: now + HELLO_TIMEOUT,
            pinged: false,
        })
    }

    pub(super) fn is_playing(&self) -> bool {
        self.stage == Stage::Playing
    }

    /// Reads until the socket is empty or the move queue is full. The rate limits bound how long that takes.
    pub(super) fn read(&mut self, now: Duration, server: &mut Server) {
        self.socket = match std::mem::replace(&mut self.socket, Socket::Gone) {
            Socket::Opening(opening) => match opening.handshake() {
                Ok(socket) => Socket::Open(socket),
                Err(HandshakeError::Interrupted(opening)) => Socket::Opening(opening),
                Err(HandshakeError::Failure(_)) => Socket::Gone,
            },
            other => other,
        };
        while self.stage != Stage::Closing
            && self.queued_moves.len() < MAX_QUEUED_MOVES
            && let Socket::Open(socket) = &mut self.socket
        {
            socket.get_mut().now = now;
            match socket.read() {
                Ok(message) => {
                    self.handle_frame(now, message, server).unwrap_or_else(|why| self.refuse(now, &why))
                }
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => break,
                Err(Error::Io(error)) if error.kind() == ErrorKind::QuotaExceeded => {
                    self.refuse(now, "too much data, too fast")
                }
                Err(Error::Capacity(_)) => {
                    self.close(now, CloseCode::Size, &format!("a frame may have {MAX_FRAME} bytes at most"))
                }
                Err(Error::Utf8(_)) => self.close(now, CloseCode::Invalid, "a text frame must be UTF-8"),
                Err(Error::Protocol(why)) => self.close(now, CloseCode::Protocol, &why.to_string()),
                Err(_) => self.socket = Socket::Gone,
            }
        }
        self.reading_paused = self.queued_moves.len() == MAX_QUEUED_MOVES;
        self.submit_next_move(now, server);
    }

    fn handle_frame(&mut self, now: Duration, message: Message, server: &mut Server) -> Result<(), String> {
        if self.logged_in {
            self.deadline = now + IDLE_TIMEOUT;
            self.pinged = false;
        }
        let request = match message {
            Message::Text(text) => Some(Request::parse(&text)?),
            Message::Binary(_) => return Err("send text frames, not binary ones".into()),
            Message::Close(_) => {
                self.stage = Stage::Closing;
                self.deadline = now;
                return Ok(());
            }
            Message::Ping(_) | Message::Pong(_) | Message::Frame(_) => None,
        };
        if !matches!(request, Some(Request::Move(_))) && !self.frames.try_take(now, FRAME_RATE, 1.0) {
            return Err("too many frames: send at most 50 a second".into());
        }
        let Some(request) = request else { return Ok(()) };
        match (request, self.stage) {
            (Request::Hello { account, password }, Stage::AwaitingHello) => {
                self.stage = Stage::LoggingIn;
                self.logged_in = true;
                self.deadline = now + IDLE_TIMEOUT;
                server.login(now, self.client, Gateway::Steps, &account, password);
            }
            (_, Stage::AwaitingHello) => return Err("the first frame must be a hello".into()),
            (Request::Hello { .. }, _) => return Err("a connection has one hello".into()),
            (Request::Move(direction), _) => self.queued_moves.push_back(direction),
            (Request::Unknown, _) => self.send(&json!({ "type": "ignored", "reason": "unknown type" })),
        }
        Ok(())
    }

    /// The server gets one move at a time, and takes it at its own pace.
    fn submit_next_move(&mut self, now: Duration, server: &mut Server) {
        if self.is_playing()
            && !self.move_pending
            && let Some(direction) = self.queued_moves.pop_front()
        {
            self.move_pending = true;
            server.step(now, self.client, direction);
        }
    }

    pub(super) fn send_event(&mut self, event: &StepEvent) {
        match event {
            StepEvent::Welcome { .. } if self.stage == Stage::LoggingIn => self.stage = Stage::Playing,
            StepEvent::Moved { .. } | StepEvent::Blocked { .. } => self.move_pending = false,
            _ => {}
        }
        self.send(event);
    }

    /// Sends an `error` frame with the reason, and closes the connection.
    pub(super) fn refuse(&mut self, now: Duration, reason: &str) {
        self.close(now, CloseCode::Policy, reason);
    }

    fn close(&mut self, now: Duration, code: CloseCode, reason: &str) {
        self.send(&json!({ "type": "error", "reason": reason }));
        self.queue(Message::Close(Some(CloseFrame { code, reason: "".into() })));
        self.stage = Stage::Closing;
        self.deadline = now + LINGER;
    }

    fn send(&mut self, value: &impl Serialize) {
        if let Ok(text) = serde_json::to_string(value) {
            self.queue(Message::text(text));
        }
    }

    fn queue(&mut self, message: Message) {
        if let Socket::Open(socket) = &mut self.socket
            && self.stage != Stage::Closing
            && has_failed(socket.write(message))
        {
            self.socket = Socket::Gone;
        }
    }

    /// Checks the timeouts and sends what is queued. Returns whether the connection is still open.
    pub(super) fn write(&mut self, now: Duration, server: &mut Server) -> bool {
        match self.stage {
            Stage::AwaitingHello if now >= self.deadline => self.refuse(now, "no hello came in time"),
            Stage::LoggingIn | Stage::Playing if now >= self.deadline => {
                self.refuse(now, "nothing was heard for a minute")
            }
            Stage::Playing if !self.pinged && now + IDLE_TIMEOUT >= self.deadline + PING_AFTER => {
                self.pinged = true;
                self.queue(Message::Ping(Default::default()));
            }
            _ if self.reading_paused => self.read(now, server),
            _ => self.submit_next_move(now, server),
        }
        let closing = self.stage == Stage::Closing;
        let alive = match &mut self.socket {
            Socket::Open(socket) => {
                !has_failed(socket.flush()) && !(closing && (now >= self.deadline || has_hung_up(socket)))
            }
            Socket::Opening(_) => !closing,
            Socket::Gone => false,
        };
        if closing || !alive {
            self.leave(now, server);
        }
        alive
    }

    /// Takes the character out of the world.
    pub(super) fn leave(&mut self, now: Duration, server: &mut Server) {
        if std::mem::take(&mut self.logged_in) {
            server.disconnect(now, self.client);
        }
    }
}

/// Whether a write failed. A full socket does not count: what did not fit is kept for later.
fn has_failed(result: Result<(), Error>) -> bool {
    result.is_err_and(|error| !matches!(error, Error::Io(error) if error.kind() == ErrorKind::WouldBlock))
}

/// Throws away some of what a refused client still sends, and returns whether it has closed its end.
fn has_hung_up(socket: &mut WebSocket<RateLimitedStream>) -> bool {
    const BUDGET: u64 = 256 << 10;
    match io::copy(&mut Read::by_ref(&mut socket.get_mut().stream).take(BUDGET), &mut io::sink()) {
        Ok(length) => length < BUDGET,
        Err(error) => error.kind() != ErrorKind::WouldBlock,
    }
}

/// A stream that fails once too much has been read from it.
struct RateLimitedStream {
    stream: TcpStream,
    bytes: TokenBucket,
    now: Duration,
}

impl Read for RateLimitedStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        if self.bytes.try_take(self.now, BYTE_RATE, length as f64) {
            Ok(length)
        } else {
            Err(ErrorKind::QuotaExceeded.into())
        }
    }
}

impl Write for RateLimitedStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// Keeps web pages that the operator has not named from reaching the server through a visitor's browser.
struct OriginCheck {
    allowed: Arc<[String]>,
    /// Some libraries give the server's own address as their origin. No page can come from there.
    own: SocketAddr,
}

impl Callback for OriginCheck {
    fn on_request(
        self,
        request: &http::Request,
        response: http::Response,
    ) -> Result<http::Response, ErrorResponse> {
        let own = [format!("http://{}", self.own), format!("http://localhost:{}", self.own.port())];
        let allowed = |origin: &[u8]| {
            let mut known = self.allowed.iter().chain(&own);
            known.any(|known| {
                known == "*" || known.trim_end_matches('/').as_bytes().eq_ignore_ascii_case(origin)
            })
        };
        if request.headers().get_all("origin").iter().all(|origin| allowed(origin.as_bytes())) {
            return Ok(response);
        }
        let mut refusal =
            ErrorResponse::new(Some("This origin is not allowed: see arwic serve --allow-origin.\n".into()));
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        Err(refusal)
    }
}
