//! The table of calls, and the envelope around a call and its reply.

use thrift::protocol::{TInputProtocol, TMessageIdentifier, TMessageType, TOutputProtocol, TType};
use thrift::{ApplicationError, ApplicationErrorKind};

use crate::messages::*;
use crate::wire::{self, Input, Output, Wire};

/// The fields that hold a call's one argument, and its result.
const ARGUMENT: i16 = 1;
const RESULT: i16 = 0;

pub trait Call: Wire {
    const NAME: &str;
    type Reply: Reply;
}

pub trait Reply: Wire {
    fn failed(status: Status) -> Self;

    /// The reply, or its status if that is an error.
    fn checked(self) -> Result<Self, Status>;
}

macro_rules! replies {
    ($($name:ident { $($field:ident: $value:expr),* }),*) => {$(
        impl Reply for $name {
            fn failed(status: Status) -> Self {
                let blank = Self::default();
                let mut reply = Self { $($field: $value,)* ..blank };
                reply.status = status;
                reply
            }

            fn checked(self) -> Result<Self, Status> {
                if self.status.is_error() { Err(self.status) } else { Ok(self) }
            }
        }
    )*};
}
// Java refuses a reply that lacks these fields, even one that reports an error.
replies!(
    SessionOpened { protocol: Protocol::V10 },
    Info { value: InfoValue { text: Some(String::new()), length: None } }
);
replies!(Done {}, Started {}, OperationStatus {}, ResultMetadata {}, Fetched {});

/// The one reply that has no status.
impl Reply for QueryId {
    fn failed(_: Status) -> Self {
        Self::default()
    }

    fn checked(self) -> Result<Self, Status> {
        Ok(self)
    }
}

macro_rules! calls {
    ($($method:ident($call:ident) -> $reply:ident;)*) => {
        $(impl Call for $call {
            const NAME: &str = stringify!($call);
            type Reply = $reply;
        })*

        /// What a server does for the calls of one connection.
        pub trait Service {
            /// Whether the client has shown the password, or needs none.
            fn is_trusted(&self) -> bool;

            $(fn $method(&mut self, call: $call) -> Result<$reply, Status>;)*
        }

        /// Reads a call, has `service` answer it, and writes the reply.
        pub(crate) fn dispatch(service: &mut dyn Service, input: &mut Input, output: &mut Output) -> wire::Result<()> {
            let head = input.read_message_begin()?;
            if head.message_type != TMessageType::Call {
                return Err(wire::invalid("a message is not a call"));
            }
            match head.name.as_str() {
                $($call::NAME => {
                    let reply = service.$method(read_only_field(ARGUMENT, input)?).unwrap_or_else($reply::failed);
                    write_message(&TMessageIdentifier { message_type: TMessageType::Reply, ..head }, RESULT, &reply, output)
                })*
                _ => refuse(head, input, output),
            }
        }
    };
}
calls! {
    open_session(OpenSession) -> SessionOpened;
    close_session(CloseSession) -> Done;
    set_client_info(SetClientInfo) -> Done;
    get_info(GetInfo) -> Info;
    execute_statement(ExecuteStatement) -> Started;
    get_type_info(GetTypeInfo) -> Started;
    get_catalogs(GetCatalogs) -> Started;
    get_schemas(GetSchemas) -> Started;
    get_tables(GetTables) -> Started;
    get_table_types(GetTableTypes) -> Started;
    get_columns(GetColumns) -> Started;
    get_functions(GetFunctions) -> Started;
    get_primary_keys(GetPrimaryKeys) -> Started;
    get_cross_reference(GetCrossReference) -> Started;
    get_operation_status(GetOperationStatus) -> OperationStatus;
    cancel_operation(CancelOperation) -> Done;
    close_operation(CloseOperation) -> Done;
    get_query_id(GetQueryId) -> QueryId;
    get_result_set_metadata(GetResultSetMetadata) -> ResultMetadata;
    fetch_results(FetchResults) -> Fetched;
}

fn refuse(head: TMessageIdentifier, input: &mut Input, output: &mut Output) -> wire::Result<()> {
    input.skip(TType::Struct)?;
    let error =
        ApplicationError::new(ApplicationErrorKind::UnknownMethod, format!("Invalid method name: '{}'", head.name));
    output.write_message_begin(&TMessageIdentifier { message_type: TMessageType::Exception, ..head })?;
    thrift::Error::write_application_error_to_out_protocol(&error, output)
}

pub(crate) fn write_call<C: Call>(call: &C, number: i32, output: &mut Output) -> wire::Result<()> {
    write_message(&TMessageIdentifier::new(C::NAME, TMessageType::Call, number), ARGUMENT, call, output)
}

pub(crate) fn read_reply<C: Call>(number: i32, input: &mut Input) -> wire::Result<C::Reply> {
    let head = input.read_message_begin()?;
    match head.message_type {
        TMessageType::Exception => Err(thrift::Error::read_application_error_from_in_protocol(input)?.into()),
        TMessageType::Reply if head.sequence_number == number => read_only_field(RESULT, input),
        _ => Err(wire::invalid("the server answered another call")),
    }
}

fn write_message(head: &TMessageIdentifier, id: i16, body: &impl Wire, output: &mut Output) -> wire::Result<()> {
    output.write_message_begin(head)?;
    body.write_field(id, output)?;
    output.write_field_stop()
}

fn read_only_field<T: Wire>(wanted: i16, input: &mut Input) -> wire::Result<T> {
    let mut body = None;
    wire::read_fields(input, |id, ty, input| {
        let is_wanted = id == wanted && ty == T::TYPE;
        if is_wanted {
            body = Some(T::read(input)?);
        }
        Ok(is_wanted)
    })?;
    body.ok_or_else(|| wire::invalid("a message has no body"))
}
