"""replay.py URL: makes the calls of the transcript on standard input, and prints it with this server's answers.

A line `> statement` is run asynchronously, as JDBC runs it. `> Call name=value ..` makes a metadata call, and
`| regex` after either keeps only the rows that match.
"""
import ast
import re
import sys

from TCLIService import ttypes
from TCLIService.ttypes import TOperationState as State

from connect import connect

connection = connect(sys.argv[1])
client, session = connection.client, connection.sessionHandle


def failure(phase, reply):
    message = str(reply.errorMessage).partition("\n")[0]
    print(f"{phase} state={reply.sqlState} code={reply.errorCode}: {message}")


def describe(column):
    entry = column.typeDesc.types[0].primitiveEntry
    qualifiers = entry.typeQualifiers.qualifiers if entry.typeQualifiers else {}
    numbers = "".join(f" {name}={value.i32Value}" for name, value in sorted(qualifiers.items()))
    name = ttypes.TTypeId._VALUES_TO_NAMES.get(entry.type, str(entry.type)).removesuffix("_TYPE")
    return f"{column.columnName} {name}{numbers}"


def cells(column):
    kind, held = next((kind, held) for kind, held in vars(column).items() if held is not None)
    nulls = int.from_bytes(held.nulls, "little")
    return kind[:-3], [None if nulls >> row & 1 else value for row, value in enumerate(held.values)]


def show_result(handle, wanted):
    schema = client.GetResultSetMetadata(ttypes.TGetResultSetMetadataReq(handle)).schema
    print("columns:", ", ".join(map(describe, schema.columns)))
    fetched = client.FetchResults(ttypes.TFetchResultsReq(handle, ttypes.TFetchOrientation.FETCH_NEXT, 10000))
    if fetched.status.statusCode:
        return failure("fetch", fetched.status)
    kinds, columns = zip(*map(cells, fetched.results.columns))
    print("sent as:", " ".join(kinds))
    for row in zip(*columns):
        if re.search(wanted, str(list(row))):
            print(list(row))


def start(command):
    name, *pairs = command.split(" ")
    if not name.startswith("Get"):
        return client.ExecuteStatement(ttypes.TExecuteStatementReq(session, command, runAsync=True))
    fields = {key: ast.literal_eval(value) for key, value in (pair.split("=") for pair in pairs)}
    return getattr(client, name)(getattr(ttypes, f"T{name}Req")(session, **fields))


def replay(command, wanted=""):
    started = start(command)
    if started.status.statusCode:
        return failure("refused", started.status)
    if isinstance(started, ttypes.TGetInfoResp):
        return print([value for value in vars(started.infoValue).values() if value is not None])
    handle = started.operationHandle
    while True:
        status = client.GetOperationStatus(ttypes.TGetOperationStatusReq(handle))
        if status.operationState not in (State.INITIALIZED_STATE, State.PENDING_STATE, State.RUNNING_STATE):
            break
    if status.operationState != State.FINISHED_STATE:
        failure("failed", status)
    elif handle.hasResultSet:
        show_result(handle, wanted)
    client.CloseOperation(ttypes.TCloseOperationReq(handle))


for line in sys.stdin.read().splitlines():
    if line.startswith((">", "#")) or not line:
        print(line)
    if line.startswith("> "):
        replay(*line[2:].split(" | "))
