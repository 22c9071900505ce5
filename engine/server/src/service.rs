//! The answers to TCLIService's calls.

use std::sync::Arc;
use std::time::Duration;

use skep_driver::Output;
use skep_jdbc::{Failure, Phase, catalog};
use skep_metastore::{DEFAULT_DATABASE, Metastore};
use skep_thrift::messages::*;
use skep_thrift::{Door, Login, Service};

use crate::Shared;
use crate::operation::{Operation, Progress};
use crate::pages::{Pages, log_page};
use crate::work::Work;

/// How long a call about a running statement waits for its end. JDBC can send a cancel only between calls.
const LONG_POLL: Duration = Duration::from_millis(250);
const CANCEL_PATIENCE: Duration = Duration::from_secs(5);
/// The longest name that Hive's metastore holds.
const MAX_NAME_LENGTH: i64 = 128;
const USE_DATABASE: &str = "use:database";

type Answer<T> = Result<T, Status>;

pub struct Connection<'a> {
    shared: &'a Shared,
    login: Option<Login>,
    /// The sessions that end with it. None in HTTP, where they outlive connections.
    sessions: Option<Vec<Identifier>>,
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        if let Some(sessions) = self.sessions.as_ref().filter(|sessions| !sessions.is_empty()) {
            self.shared.close_sessions(|id, _| sessions.contains(id));
        }
    }
}

fn status_of(Failure { state, code, message, .. }: &Failure) -> Status {
    Status { sql_state: state.map(String::from), error_code: Some(*code), ..Status::error(message) }
}

/// Fails unless it has finished well.
fn finished(progress: &Progress) -> Answer<()> {
    let (state, message) = match (progress.state, &progress.failure) {
        (State::FINISHED, _) => return Ok(()),
        (_, Some(failure)) => return Err(status_of(failure)),
        (State::CANCELED, _) => ("HY008", "Query was cancelled"),
        (State::TIMED_OUT, _) => ("HYT00", "Query timed out"),
        _ => ("HY010", "Expected state FINISHED, but the statement is still running"),
    };
    Err(Status { sql_state: Some(state.into()), ..Status::error(message) })
}

fn result(progress: &mut Progress) -> Answer<Option<&mut Pages>> {
    finished(progress).map(|()| progress.result.as_mut())
}

impl<'a> Connection<'a> {
    pub fn new(shared: &'a Shared, login: Option<Login>, lasting: bool) -> Self {
        Self { shared, login, sessions: lasting.then(Vec::new) }
    }

    /// Does `work` to its end.
    fn complete(&self, session: &SessionHandle, work: Work, timeout: Option<Duration>) -> Answer<Arc<Operation>> {
        let operation = self.shared.start(session, work, Operation::new(timeout)?)?;
        let ending = finished(&operation.wait_until(|progress| progress.state.is_over()));
        ending.inspect_err(|_| self.shared.close_operation(&operation.id)).map(|()| operation)
    }

    fn statement(&self, text: String, overlay: Properties) -> Work {
        Work::Statement { text, overlay, local_disk_hint: self.shared.config.local_disk_hint.clone() }
    }

    fn prepare(&self, session: &SessionHandle, user: String, mut configuration: Properties) -> Answer<()> {
        let config = &self.shared.config;
        // JDBC asks for the default database when its URL names none.
        if let Some(database) = &config.database
            && configuration.get(USE_DATABASE).is_none_or(|name| name == DEFAULT_DATABASE)
        {
            configuration.insert(USE_DATABASE.into(), database.clone());
        }
        let statements = config.first_scripts.iter().flat_map(|script| skep_parser::split_script(script));
        let statements = statements.map(|statement| self.statement(statement.text.to_string(), Properties::new()));
        for work in [Work::Open { user, configuration }].into_iter().chain(statements) {
            self.shared.close_operation(&self.complete(session, work, None)?.id);
        }
        Ok(())
    }

    fn list(
        &self,
        session: &SessionHandle,
        kind: OperationKind,
        list: impl FnOnce(&Metastore) -> Output + Send + 'static,
    ) -> Answer<Started> {
        self.complete(session, Work::Catalog(Box::new(list)), None).map(|operation| started(&operation, kind))
    }
}

fn started(operation: &Operation, kind: OperationKind) -> Started {
    let has_result = operation.progress().has_result == Some(true);
    Started { operation: Some(OperationHandle { id: operation.id.clone(), kind, has_result }), ..Started::default() }
}

impl Service for Connection<'_> {
    fn is_trusted(&self) -> bool {
        let has_session = self.sessions.as_ref().is_some_and(|sessions| !sessions.is_empty());
        self.shared.config.password.is_none() || self.login.is_some() || has_session
    }

    fn open_session(&mut self, call: OpenSession) -> Answer<SessionOpened> {
        let given = Login { user: call.user.unwrap_or_default(), password: call.password.unwrap_or_default() };
        if self.login.is_none() && !self.shared.admits(&given) {
            return Err(Status { sql_state: Some("28000".into()), ..Status::error("Error validating the login") });
        }
        if call.protocol < Protocol::V6 {
            return Err(Status::error("Skep does not support clients older than Hive 0.13, which fetch row by row"));
        }
        let user = Some(self.login.clone().unwrap_or(given).user).filter(|user| !user.is_empty());
        let session = self.shared.add_session()?;
        let prepared =
            self.prepare(&session, user.unwrap_or("anonymous".into()), call.configuration.unwrap_or_default());
        if let Err(status) = prepared {
            self.shared.close_sessions(|id, _| *id == session.id);
            return Err(Status::error(format!("Failed to open new session: {}", status.message.unwrap_or_default())));
        }
        self.sessions.iter_mut().for_each(|sessions| sessions.push(session.id.clone()));
        let page_rows = self.shared.config.default_page_rows.to_string();
        Ok(SessionOpened {
            status: Status::default(),
            protocol: call.protocol.min(Protocol::V10),
            session: Some(session),
            configuration: Some([("hive.server2.thrift.resultset.default.fetch.size".into(), page_rows)].into()),
        })
    }

    fn close_session(&mut self, CloseSession { session }: CloseSession) -> Answer<Done> {
        self.shared.use_session(&session)?;
        self.shared.close_sessions(|id, _| *id == session.id);
        self.sessions.iter_mut().for_each(|sessions| sessions.retain(|id| *id != session.id));
        Ok(Done::default())
    }

    /// Hive uses the application's name only to choose a pool of LLAP's.
    fn set_client_info(&mut self, call: SetClientInfo) -> Answer<Done> {
        self.shared.use_session(&call.session).map(|()| Done::default())
    }

    fn get_info(&mut self, GetInfo { session, kind }: GetInfo) -> Answer<Info> {
        self.shared.use_session(&session)?;
        let text = |text: &str| InfoValue { text: Some(text.into()), length: None };
        // Tools choose their dialect by these names.
        let value = match kind {
            InfoKind::SERVER_NAME => text("Hive"),
            InfoKind::DBMS_NAME => text("Apache Hive"),
            InfoKind::DBMS_VERSION => text("3.1.3"),
            InfoKind::ODBC_KEYWORDS => text(&skep_parser::KEYWORDS.concat().join(",").to_uppercase()),
            InfoKind::MAX_COLUMN_NAME_LENGTH | InfoKind::MAX_SCHEMA_NAME_LENGTH | InfoKind::MAX_TABLE_NAME_LENGTH => {
                InfoValue { text: None, length: Some(MAX_NAME_LENGTH) }
            }
            InfoKind(other) => return Err(Status::error(format!("Unrecognized GetInfoType value: {other}"))),
        };
        Ok(Info { status: Status::default(), value })
    }

    fn execute_statement(&mut self, call: ExecuteStatement) -> Answer<Started> {
        let seconds = call.timeout_seconds.filter(|&seconds| seconds > 0);
        let timeout = seconds.map(|seconds| Duration::from_secs(seconds.unsigned_abs()));
        let work = self.statement(call.statement, call.overlay.unwrap_or_default());
        if call.is_asynchronous != Some(true) {
            return Ok(started(&*self.complete(&call.session, work, timeout)?, OperationKind::STATEMENT));
        }
        // As in Hive, this call compiles the statement, and reports what is wrong with it.
        let operation = self.shared.start(&call.session, work, Operation::new(timeout)?)?;
        let failure = operation.wait_until(|progress| progress.has_result.is_some()).failure.clone();
        if let Some(failure) = failure.filter(|failure| failure.phase == Phase::Compiling) {
            self.shared.close_operation(&operation.id);
            return Err(status_of(&failure));
        }
        Ok(started(&operation, OperationKind::STATEMENT))
    }

    fn get_type_info(&mut self, call: GetTypeInfo) -> Answer<Started> {
        self.list(&call.session, OperationKind::TYPE_INFO, |_| catalog::type_info())
    }

    fn get_catalogs(&mut self, call: GetCatalogs) -> Answer<Started> {
        self.list(&call.session, OperationKind::CATALOGS, |_| catalog::catalogs())
    }

    fn get_schemas(&mut self, GetSchemas { session, schema }: GetSchemas) -> Answer<Started> {
        self.list(&session, OperationKind::SCHEMAS, move |metastore| catalog::schemas(metastore, schema.as_deref()))
    }

    fn get_tables(&mut self, GetTables { session, schema, table, types }: GetTables) -> Answer<Started> {
        self.list(&session, OperationKind::TABLES, move |metastore| {
            catalog::tables(metastore, schema.as_deref(), table.as_deref(), &types.unwrap_or_default())
        })
    }

    fn get_table_types(&mut self, call: GetTableTypes) -> Answer<Started> {
        self.list(&call.session, OperationKind::TABLE_TYPES, |_| catalog::table_types())
    }

    fn get_columns(&mut self, GetColumns { session, schema, table, column }: GetColumns) -> Answer<Started> {
        self.list(&session, OperationKind::COLUMNS, move |metastore| {
            catalog::columns(metastore, schema.as_deref(), table.as_deref(), column.as_deref())
        })
    }

    fn get_functions(&mut self, GetFunctions { session, schema, function }: GetFunctions) -> Answer<Started> {
        self.list(&session, OperationKind::FUNCTIONS, move |_| catalog::functions(schema.as_deref(), &function))
    }

    /// The protocol has no kind for this or the next. Hive uses that of functions.
    fn get_primary_keys(&mut self, GetPrimaryKeys { session, schema, table }: GetPrimaryKeys) -> Answer<Started> {
        self.list(&session, OperationKind::FUNCTIONS, move |metastore| {
            catalog::primary_keys(metastore, (schema.as_deref(), table.as_deref()))
        })
    }

    fn get_cross_reference(&mut self, call: GetCrossReference) -> Answer<Started> {
        self.list(&call.session, OperationKind::FUNCTIONS, move |metastore| {
            let parents = (call.parent_schema.as_deref(), call.parent_table.as_deref());
            catalog::foreign_keys(metastore, parents, (call.foreign_schema.as_deref(), call.foreign_table.as_deref()))
        })
    }

    fn get_operation_status(&mut self, call: GetOperationStatus) -> Answer<OperationStatus> {
        let operation = self.shared.operation(&call.operation)?;
        let progress = operation.wait(LONG_POLL);
        let failure = progress.failure.as_ref().map(status_of).unwrap_or_default();
        Ok(OperationStatus {
            status: Status::default(),
            state: Some(progress.state),
            sql_state: failure.sql_state,
            error_code: failure.error_code,
            message: failure.message,
            started_millis: Some(operation.started_millis),
            completed_millis: progress.completed_millis,
            has_result: progress.has_result,
        })
    }

    fn cancel_operation(&mut self, call: CancelOperation) -> Answer<Done> {
        let operation = self.shared.operation(&call.operation)?;
        operation.stop(State::CANCELED);
        drop(operation.wait(CANCEL_PATIENCE));
        Ok(Done::default())
    }

    fn close_operation(&mut self, call: CloseOperation) -> Answer<Done> {
        self.shared.close_operation(&self.shared.operation(&call.operation)?.id);
        Ok(Done::default())
    }

    fn get_query_id(&mut self, call: GetQueryId) -> Answer<QueryId> {
        let operation = self.shared.operation(&call.operation)?;
        Ok(QueryId { id: operation.id.guid.0.iter().map(|byte| format!("{byte:02x}")).collect() })
    }

    fn get_result_set_metadata(&mut self, call: GetResultSetMetadata) -> Answer<ResultMetadata> {
        let operation = self.shared.operation(&call.operation)?;
        let mut progress = operation.wait_until(|progress| progress.state.is_over());
        let schema = result(&mut progress)?.map(|pages| pages.schema()).unwrap_or_default();
        Ok(ResultMetadata { status: Status::default(), schema: Some(schema) })
    }

    fn fetch_results(&mut self, call: FetchResults) -> Answer<Fetched> {
        let operation = self.shared.operation(&call.operation)?;
        if !matches!(call.orientation, Orientation::NEXT | Orientation::FIRST) {
            let message = "Only FETCH_NEXT and FETCH_FIRST are supported for this resultset";
            return Err(Status { sql_state: Some("HY106".into()), ..Status::error(message) });
        }
        let (config, is_first) = (&self.shared.config, call.orientation == Orientation::FIRST);
        let asked = usize::try_from(call.max_rows).ok().filter(|&rows| rows > 0);
        let max_rows = asked.unwrap_or(config.default_page_rows).min(config.max_page_rows);
        let progress = &mut *operation.progress();
        let (rows, has_more) = if call.source == FetchResults::LOG {
            let start = if is_first { 0 } else { progress.log_read };
            progress.log_read = progress.log.len().min(start + max_rows);
            (log_page(&progress.log[start..progress.log_read], start), progress.log_read < progress.log.len())
        } else if let Some(pages) = result(progress)? {
            if is_first {
                pages.rewind();
            }
            (pages.take(max_rows), pages.has_more())
        } else {
            (Pages::new(Output::default()).take(0), false)
        };
        Ok(Fetched { status: Status::default(), has_more: Some(has_more), rows: Some(rows) })
    }
}
