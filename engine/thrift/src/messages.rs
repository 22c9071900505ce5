//! The requests and replies of TCLIService. A request has the name of its call.

use std::collections::BTreeMap;

use crate::rows::{RowSet, Schema};
use crate::wire::{Bytes, codes, records};

pub type Properties = BTreeMap<String, String>;

codes! {
    /// Results come in columns from V6 on. Hive 3.1.3 has V10.
    Protocol { V6 = 5, V10 = 9 }
    StatusCode { SUCCESS = 0, SUCCESS_WITH_INFO = 1, STILL_EXECUTING = 2, ERROR = 3, INVALID_HANDLE = 4 }
    State { INITIALIZED = 0, RUNNING = 1, FINISHED = 2, CANCELED = 3, CLOSED = 4, ERROR = 5, PENDING = 7, TIMED_OUT = 8 }
    OperationKind {
        STATEMENT = 0, TYPE_INFO = 1, CATALOGS = 2, SCHEMAS = 3, TABLES = 4, TABLE_TYPES = 5, COLUMNS = 6, FUNCTIONS = 7,
    }
    Orientation { NEXT = 0, FIRST = 4 }
    InfoKind {
        SERVER_NAME = 13, DBMS_NAME = 17, DBMS_VERSION = 18, MAX_COLUMN_NAME_LENGTH = 30, MAX_SCHEMA_NAME_LENGTH = 32,
        MAX_TABLE_NAME_LENGTH = 35, ODBC_KEYWORDS = 10006,
    }
}

records! {
    Status {
        1 code: StatusCode,
        /// A Java stack trace, a frame in each.
        2 details: Option<Vec<String>>,
        3 sql_state: Option<String>,
        4 error_code: Option<i32>,
        5 message: Option<String>,
    }

    #[derive(Eq, Hash)]
    Identifier { 1 guid: Bytes, 2 secret: Bytes }
    SessionHandle { 1 id: Identifier }
    OperationHandle { 1 id: Identifier, 2 kind: OperationKind, 3 has_result: bool }

    OpenSession {
        1 protocol: Protocol,
        2 user: Option<String>,
        3 password: Option<String>,
        /// The keys are `use:database`, `set:hiveconf:NAME` and `set:hivevar:NAME`.
        4 configuration: Option<Properties>,
    }
    SessionOpened { 1 status: Status, 2 protocol: Protocol, 3 session: Option<SessionHandle>, 4 configuration: Option<Properties> }
    CloseSession { 1 session: SessionHandle }
    SetClientInfo { 1 session: SessionHandle, 2 configuration: Option<Properties> }
    Done { 1 status: Status }

    GetInfo { 1 session: SessionHandle, 2 kind: InfoKind }
    Info { 1 status: Status, 2 value: InfoValue }
    /// A union: exactly one is set.
    InfoValue { 1 text: Option<String>, 6 length: Option<i64> }

    ExecuteStatement {
        1 session: SessionHandle,
        2 statement: String,
        /// Settings for this statement alone.
        3 overlay: Option<Properties>,
        4 is_asynchronous: Option<bool>,
        5 timeout_seconds: Option<i64>,
    }
    Started { 1 status: Status, 2 operation: Option<OperationHandle> }

    GetTypeInfo { 1 session: SessionHandle }
    GetCatalogs { 1 session: SessionHandle }
    GetTableTypes { 1 session: SessionHandle }
    /// Here and below, the names are LIKE patterns.
    GetSchemas { 1 session: SessionHandle, 3 schema: Option<String> }
    GetTables { 1 session: SessionHandle, 3 schema: Option<String>, 4 table: Option<String>, 5 types: Option<Vec<String>> }
    GetColumns { 1 session: SessionHandle, 3 schema: Option<String>, 4 table: Option<String>, 5 column: Option<String> }
    GetFunctions { 1 session: SessionHandle, 3 schema: Option<String>, 4 function: String }
    /// Here and below, the names are exact.
    GetPrimaryKeys { 1 session: SessionHandle, 3 schema: Option<String>, 4 table: Option<String> }
    GetCrossReference {
        1 session: SessionHandle,
        3 parent_schema: Option<String>,
        4 parent_table: Option<String>,
        6 foreign_schema: Option<String>,
        7 foreign_table: Option<String>,
    }

    GetOperationStatus { 1 operation: OperationHandle }
    OperationStatus {
        1 status: Status,
        2 state: Option<State>,
        3 sql_state: Option<String>,
        4 error_code: Option<i32>,
        5 message: Option<String>,
        7 started_millis: Option<i64>,
        8 completed_millis: Option<i64>,
        9 has_result: Option<bool>,
    }
    CancelOperation { 1 operation: OperationHandle }
    CloseOperation { 1 operation: OperationHandle }
    GetQueryId { 1 operation: OperationHandle }
    QueryId { 1 id: String }

    GetResultSetMetadata { 1 operation: OperationHandle }
    ResultMetadata { 1 status: Status, 2 schema: Option<Schema> }
    FetchResults {
        1 operation: OperationHandle,
        2 orientation: Orientation,
        3 max_rows: i64,
        /// [`FetchResults::LOG`], or else the rows.
        4 source: Option<i16>,
    }
    /// Hive never sets `has_more`: the end is a page with no rows.
    Fetched { 1 status: Status, 2 has_more: Option<bool>, 3 rows: Option<RowSet> }
}

impl FetchResults {
    pub const LOG: Option<i16> = Some(1);
}

impl Status {
    pub fn error(message: impl Into<String>) -> Self {
        Self { code: StatusCode::ERROR, error_code: Some(0), message: Some(message.into()), ..Self::default() }
    }

    pub fn is_error(&self) -> bool {
        self.code >= StatusCode::ERROR
    }
}

impl State {
    pub fn is_over(self) -> bool {
        !matches!(self, Self::INITIALIZED | Self::PENDING | Self::RUNNING)
    }
}
