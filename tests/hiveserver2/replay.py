"""replay.py URL FILE: makes the calls of a transcript, and prints it with that server's answers.

A line `> statement` is run asynchronously, as JDBC runs it. `> GetCall name=value ..` makes a metadata call, and
` | regex` after either keeps only the rows that match. A recorded line that still matches is kept, with any {{*}}.
"""
import ast
import re
import sys
from itertools import zip_longest
from pathlib import Path

from TCLIService import ttypes

from support import UNFINISHED, connect


def failure(phase, reply):
    return f"{phase} state={reply.sqlState} code={reply.errorCode}: {reply.errorMessage.splitlines()[0]}"


def describe(column):
    entry = column.typeDesc.types[0].primitiveEntry
    qualifiers = entry.typeQualifiers.qualifiers if entry.typeQualifiers else {}
    numbers = "".join(f" {name}={value.i32Value}" for name, value in sorted(qualifiers.items()))
    name = ttypes.TTypeId._VALUES_TO_NAMES.get(entry.type, str(entry.type)).removesuffix("_TYPE")
    return f"{column.columnName} {name}{numbers}"


def cells(column):
    kind, held = next((kind, held) for kind, held in vars(column).items() if held is not None)
    nulls = int.from_bytes(held.nulls, "little")
    return kind.removesuffix("Val"), [None if nulls >> row & 1 else value for row, value in enumerate(held.values)]


def start(connection, command):
    client, session, (name, *pairs) = connection.client, connection.sessionHandle, command.split(" ")
    if not name.startswith("Get"):
        return client.ExecuteStatement(ttypes.TExecuteStatementReq(session, command, runAsync=True))
    fields = {key: ast.literal_eval(value) for key, value in (pair.split("=") for pair in pairs)}
    return getattr(client, name)(getattr(ttypes, f"T{name}Req")(session, **fields))


def answer(connection, command, wanted=None):
    client, started = connection.client, start(connection, command)
    if started.status.statusCode:
        yield failure("refused", started.status)
        return
    if isinstance(started, ttypes.TGetInfoResp):
        yield started.infoValue.stringValue
        return
    handle = started.operationHandle
    while (status := client.GetOperationStatus(ttypes.TGetOperationStatusReq(handle))).operationState in UNFINISHED:
        pass
    if status.operationState != ttypes.TOperationState.FINISHED_STATE:
        yield failure("failed", status)
    elif handle.hasResultSet:
        schema = client.GetResultSetMetadata(ttypes.TGetResultSetMetadataReq(handle)).schema
        page = client.FetchResults(ttypes.TFetchResultsReq(handle, ttypes.TFetchOrientation.FETCH_NEXT, 10000))
        kinds, columns = zip(*map(cells, page.results.columns))
        if wanted is None:
            yield "columns: " + ", ".join(map(describe, schema.columns))
            yield "sent as: " + " ".join(kinds)
        rows = [str(list(row)) for row in zip(*columns) if re.search(wanted or "", str(list(row)))]
        # Hive lists tables in no set order, and the type TABLE twice.
        yield from sorted(set(rows)) if command.startswith("GetTable") else rows
    client.CloseOperation(ttypes.TCloseOperationReq(handle))


def kept(recorded, line):
    return recorded if re.fullmatch(".*".join(map(re.escape, recorded.split("{{*}}"))), line) else line


def replay(url, transcript):
    connection, lines = connect(url), []
    for block in re.split(r"\n(?=[>#]|\n)", transcript.rstrip()):
        command, *recorded = block.split("\n")
        answers = list(answer(connection, *command[2:].split(" | "))) if command.startswith(">") else recorded
        lines += [command, *(kept(old, new) for old, new in zip_longest(recorded[: len(answers)], answers, fillvalue=""))]
    connection.close()
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(replay(sys.argv[1], Path(sys.argv[2]).read_text("utf-8")).encode())
