//! One session on a HiveServer2, and the operations that run in it.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use skep_error::text;
use skep_protocol::Failure;
use skep_thrift::messages::*;
use skep_thrift::{Call, Client, Endpoint, Reply};

use crate::Target;
use crate::rows::Rows;

const PAGE_ROWS: usize = 1000;
const MAX_RESULT_BYTES: usize = 128 << 20;
/// For any call but those that compile a statement or read its rows, which may rightly take any time.
const REPLY_TIMEOUT: Duration = Duration::from_secs(60);
/// How long a server has to act on a cancel, before the session is given up.
const CANCEL_PATIENCE: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(50);

pub type Cancel = Arc<AtomicBool>;
pub type Log<'a> = Option<&'a dyn Fn(&str)>;

#[derive(Debug)]
pub enum Trouble {
    /// The server's own words about a statement or a session.
    Refused(String),
    Login(String),
    Unreachable(String),
    /// During a call.
    Lost(String),
    Cancelled,
}

impl Trouble {
    pub fn failure(self, address: &str) -> Failure {
        let (line, hint) = match &self {
            Self::Refused(message) => {
                return Failure::new(message.find("FAILED: ").map_or(message, |at| &message[at..]));
            }
            Self::Login(cause) => (
                format!("{address} refused the login: {cause}"),
                text!(
                    "Start skep serve with the right user (-n) and password.",
                    "请用正确的用户名（-n）和密码启动 skep serve。"
                ),
            ),
            Self::Unreachable(cause) => (
                format!("Cannot connect to {address}: {cause}"),
                text!(
                    "Check that HiveServer2 is running there, and that the URL has its transportMode and auth. Then try again.",
                    "请确认 HiveServer2 正在运行，且 URL 中的 transportMode 和 auth 与它一致，然后重试。"
                ),
            ),
            Self::Lost(cause) => (
                format!("The connection to {address} was lost: {cause}"),
                text!(
                    "A statement that was running may have taken effect, so it is not sent again. The next one connects anew.",
                    "正在运行的语句可能已经生效，因此不会自动重发。下一条语句会重新连接。"
                ),
            ),
            Self::Cancelled => (
                "Query was cancelled".into(),
                text!(
                    "The server was told to stop. What it had already written may remain.",
                    "已通知服务器停止。它已经写入的内容可能会保留。"
                ),
            ),
        };
        Failure { hint: Some(hint), cancelled: matches!(self, Self::Cancelled), ..Failure::new(&line) }
    }
}

/// How many rows to fetch.
#[derive(Clone, Copy)]
pub struct Limit(usize);

impl Limit {
    pub const NONE: Self = Self(usize::MAX);

    pub fn rows(rows: usize) -> Self {
        Self(rows)
    }
}

pub struct Connection {
    endpoint: Endpoint,
    /// None once the line has failed. Hive ends the session then.
    client: Option<Client>,
    pub session: SessionHandle,
    /// What a cancel would stop.
    operation: Option<OperationHandle>,
}

impl Connection {
    pub fn open(target: &Target) -> Result<Self, Trouble> {
        let endpoint = target.endpoint();
        let failed = |cause: io::Error| match cause.kind() {
            io::ErrorKind::PermissionDenied => Trouble::Login(target.redact(&cause.to_string())),
            _ => Trouble::Unreachable(target.redact(&explained(&cause))),
        };
        let mut client = Client::connect(&endpoint).map_err(failed)?;
        client.set_timeout(Some(REPLY_TIMEOUT));
        // The transport has carried the password, if the server wants one.
        let (user, configuration) = (Some(endpoint.login.user.clone()), Some(target.configuration.clone()));
        let opened = client.call(&OpenSession { protocol: Protocol::V10, user, password: None, configuration });
        let opened = opened.map_err(failed)?.checked();
        match opened.map_err(|status| Trouble::Refused(target.redact(&status.message.unwrap_or_default())))? {
            SessionOpened { session: Some(session), protocol, .. } if protocol >= Protocol::V6 => {
                Ok(Self { endpoint, client: Some(client), session, operation: None })
            }
            _ => Err(Trouble::Refused("This HiveServer2 is older than Hive 0.13".into())),
        }
    }

    /// False if the line is dead, or the server has forgotten the session.
    pub fn is_alive(&mut self, cancel: &Cancel) -> bool {
        self.call(GetInfo { session: self.session.clone(), kind: InfoKind::SERVER_NAME }, cancel).is_ok()
    }

    /// On a line of its own, since over HTTP a session outlives the line that failed.
    pub fn close(self) {
        call_aside(&self.endpoint, &CloseSession { session: self.session });
    }

    /// Gives the statement's rows, if it is one that has any.
    pub fn run(&mut self, statement: &str, limit: Limit, cancel: &Cancel, log: Log) -> Result<Option<Rows>, Trouble> {
        let (session, statement) = (self.session.clone(), statement.into());
        let call = ExecuteStatement { session, statement, is_asynchronous: Some(true), ..Default::default() };
        self.operate(call, limit, cancel, log)
    }

    /// The rows, as text, of a statement of the bridge's own.
    pub fn ask(&mut self, statement: &str, cancel: &Cancel) -> Result<Vec<Vec<String>>, Trouble> {
        whole(self.run(statement, Limit::NONE, cancel, None)?)
    }

    /// The rows, as text, of a call about metadata.
    pub fn list(
        &mut self,
        call: impl Call<Reply = Started> + Send + 'static,
        cancel: &Cancel,
    ) -> Result<Vec<Vec<String>>, Trouble> {
        whole(self.operate(call, Limit::NONE, cancel, None)?)
    }

    fn operate(
        &mut self,
        call: impl Call<Reply = Started> + Send + 'static,
        limit: Limit,
        cancel: &Cancel,
        log: Log,
    ) -> Result<Option<Rows>, Trouble> {
        let operation = self.call(call, cancel)?.operation;
        let operation = operation.ok_or_else(|| Trouble::Refused("The server started no operation".into()))?;
        self.operation = Some(operation.clone());
        let rows = self.wait(&operation, cancel, log).and_then(|has_rows| match has_rows {
            true => self.fetch(&operation, limit, cancel).map(Some),
            false => Ok(None),
        });
        self.operation = None;
        // The statement's outcome stands even if this fails.
        self.call(CloseOperation { operation }, cancel).ok();
        rows.map_err(|trouble| if cancel.load(Ordering::Relaxed) { Trouble::Cancelled } else { trouble })
    }

    /// Returns whether there are rows.
    fn wait(&mut self, operation: &OperationHandle, cancel: &Cancel, log: Log) -> Result<bool, Trouble> {
        loop {
            if cancel.load(Ordering::Relaxed) {
                // It is refused if the statement has just ended, which the status then says.
                self.call(CancelOperation { operation: operation.clone() }, cancel).ok();
            }
            let status = self.call(GetOperationStatus { operation: operation.clone() }, cancel)?;
            if let Some(log) = log {
                self.pass_log(operation, cancel, log);
            }
            match status.state.unwrap_or(State::ERROR) {
                State::FINISHED => return Ok(status.has_result.unwrap_or(operation.has_result)),
                State::CANCELED => return Err(Trouble::Cancelled),
                State::TIMED_OUT => return Err(Trouble::Refused("Query timed out".into())),
                state if state.is_over() => {
                    return Err(Trouble::Refused(status.message.unwrap_or("The server closed the operation".into())));
                }
                _ => thread::sleep(POLL),
            }
        }
    }

    /// A server may keep no logs, which is no fault of the statement's.
    fn pass_log(&mut self, operation: &OperationHandle, cancel: &Cancel, log: &dyn Fn(&str)) {
        while let Ok(page) = self.page(operation, FetchResults::LOG, PAGE_ROWS, cancel) {
            if let Some([skep_thrift::rows::Column::Text(lines)]) = page.columns.as_deref() {
                lines.values.iter().for_each(|line| log(&String::from_utf8_lossy(line)));
            }
            if page.row_count() < PAGE_ROWS {
                break;
            }
        }
    }

    fn fetch(&mut self, operation: &OperationHandle, Limit(most): Limit, cancel: &Cancel) -> Result<Rows, Trouble> {
        let schema = self.call(GetResultSetMetadata { operation: operation.clone() }, cancel)?.schema;
        let mut rows = Rows::new(&schema.unwrap_or_default());
        while !cancel.load(Ordering::Relaxed) {
            let room = if rows.bytes < MAX_RESULT_BYTES { most - rows.count } else { 0 };
            // With no room left, one more row tells whether the result was cut.
            let page = self.page(operation, None, room.clamp(1, PAGE_ROWS), cancel)?;
            rows.is_cut = page.row_count() > room;
            rows.add(&page, room)?;
            if rows.is_cut || page.row_count() == 0 {
                return Ok(rows);
            }
        }
        Err(Trouble::Cancelled)
    }

    fn page(
        &mut self,
        operation: &OperationHandle,
        source: Option<i16>,
        rows: usize,
        cancel: &Cancel,
    ) -> Result<skep_thrift::rows::RowSet, Trouble> {
        let call = FetchResults {
            operation: operation.clone(),
            orientation: Orientation::NEXT,
            max_rows: rows as i64,
            source,
        };
        Ok(self.call(call, cancel)?.rows.unwrap_or_default())
    }

    /// The call blocks a thread of its own, so that a cancel is heard whatever the server does.
    fn call<C: Call<Reply: Send> + Send + 'static>(&mut self, call: C, cancel: &Cancel) -> Result<C::Reply, Trouble> {
        let mut client = self.client.take().ok_or_else(|| Trouble::Lost("the server stopped answering".into()))?;
        client.set_timeout((![ExecuteStatement::NAME, FetchResults::NAME].contains(&C::NAME)).then_some(REPLY_TIMEOUT));
        let ((sender, receiver), session) = (mpsc::channel(), self.session.clone());
        thread::spawn(move || {
            let reply = client.call(&call);
            if let Err(mpsc::SendError((mut client, _))) = sender.send((client, reply)) {
                // Given up meanwhile: what the call may have started must not run on.
                client.call(&CloseSession { session }).ok();
            }
        });
        let mut cancelled_at = None;
        let (client, reply) = loop {
            match receiver.recv_timeout(POLL) {
                Ok(answered) => break answered,
                Err(mpsc::RecvTimeoutError::Disconnected) => {
                    return Err(Trouble::Lost("its reply is unreadable".into()));
                }
                Err(_) if !cancel.load(Ordering::Relaxed) => {}
                Err(_) if cancelled_at.get_or_insert_with(|| self.interrupt()).elapsed() < CANCEL_PATIENCE => {}
                Err(_) => return Err(Trouble::Cancelled),
            }
        };
        let reply = reply.map_err(|cause| Trouble::Lost(explained(&cause)))?;
        self.client = Some(client);
        reply.checked().map_err(|status| Trouble::Refused(status.message.unwrap_or("The server gave no reason".into())))
    }

    /// Cancels from a second line, as this one is waiting. Returns when it did so.
    fn interrupt(&self) -> Instant {
        if let Some(operation) = self.operation.clone() {
            let endpoint = self.endpoint.clone();
            thread::spawn(move || call_aside(&endpoint, &CancelOperation { operation }));
        }
        Instant::now()
    }
}

/// For a call whose failure changes nothing.
fn call_aside(endpoint: &Endpoint, call: &impl Call) {
    if let Ok(mut client) = Client::connect(endpoint) {
        client.set_timeout(Some(CANCEL_PATIENCE));
        client.call(call).ok();
    }
}

fn whole(rows: Option<Rows>) -> Result<Vec<Vec<String>>, Trouble> {
    match rows.unwrap_or_default() {
        Rows { is_cut: true, .. } => Err(Trouble::Refused(format!("The list is over {} MB", MAX_RESULT_BYTES >> 20))),
        rows => Ok(rows.texts()),
    }
}

fn explained(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof | io::ErrorKind::ConnectionAborted => "the line was closed or fell silent".into(),
        io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut => "there was no answer".into(),
        _ => cause.to_string(),
    }
}
