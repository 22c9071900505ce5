"""Statements through PyHive: answers, pages, logs and cancel."""
from pathlib import Path

from TCLIService import ttypes
from TCLIService.ttypes import TFetchOrientation as Orientation

from replay import replay
from support import ENDLESS, TRANSPORTS, ServerTest, State, final_state, numbers, run, wait_for


class Statements(ServerTest):
    def setUp(self):
        self.start()

    def test_answers_are_those_of_real_hive_in_every_transport(self):
        transcript = Path(__file__).with_name("calls.txt").read_text("utf-8")
        for transport in TRANSPORTS:
            with self.subTest(transport):
                self.assertEqual(replay(self.server.url(transport), transcript), transcript)

    def test_pages_of_any_size_hold_every_row_once(self):
        cursor = self.connect().cursor()
        cursor.execute(f"select n, if(n % 3 = 0, null, concat('茶', n)) from {numbers(12_345)} t")
        expected = [(n, None if n % 3 == 0 else f"茶{n}") for n in range(12_345)]
        client, handle = cursor._connection.client, cursor._operationHandle
        for size, first_page in [(777, 777), (2048, 2048), (2**40, 10_000)]:
            page = client.FetchResults(ttypes.TFetchResultsReq(handle, Orientation.FETCH_FIRST, size)).results
            self.assertEqual((page.startRowOffset, len(page.columns[0].i32Val.values)), (0, first_page))
            cursor.arraysize, cursor._state = size, cursor._STATE_RUNNING
            self.assertEqual(cursor.fetchall(), expected[first_page:])
        refused = client.FetchResults(ttypes.TFetchResultsReq(handle, Orientation.FETCH_PRIOR, 1)).status
        self.assertEqual(refused.sqlState, "HY106")

    def test_the_log_comes_once_and_can_be_turned_off(self):
        cursor = self.connect().cursor()
        cursor.execute("create table t (n int)")
        cursor.execute("insert into t values (1)", async_=True)
        self.assertEqual(final_state(cursor), State.FINISHED_STATE)
        log = cursor.fetch_logs()
        self.assertIn("INFO  : Loading data to table default.t", log)
        self.assertEqual((log[-1], cursor.fetch_logs()), ("INFO  : OK", []))
        cursor.execute("set hive.server2.logging.operation.level=none")
        cursor.execute("insert into t values (2)")
        self.assertEqual(cursor.fetch_logs(), [])

    def test_a_cancelled_statement_changes_nothing_and_lets_the_next_run(self):
        for transport in TRANSPORTS:
            first, second, third = (self.connect(transport).cursor() for _ in range(3))
            first.execute(f"create table {transport}_1 as {ENDLESS}", async_=True)
            second.execute(f"create table {transport}_2 (n int)", async_=True)
            third.execute(f"create table {transport}_3 (n int)", async_=True)
            wait_for(lambda: any("Launching Job" in line for line in first.fetch_logs()))
            states = [cursor.poll().operationState for cursor in (first, second)]
            self.assertEqual(states, [State.RUNNING_STATE, State.PENDING_STATE])
            self.assertEqual(second.fetch_logs(), ["INFO  : Waiting for earlier statements to end"])
            second.cancel()
            first.cancel()
            states = [final_state(cursor) for cursor in (first, second, third)]
            self.assertEqual(states, [State.CANCELED_STATE, State.CANCELED_STATE, State.FINISHED_STATE])
            self.assertEqual(run(first._connection, f"show tables like '{transport}_*'"), [(f"{transport}_3",)])

    def test_a_statement_times_out(self):
        connection = self.connect()
        request = ttypes.TExecuteStatementReq(connection.sessionHandle, ENDLESS, runAsync=False, queryTimeout=1)
        self.assertEqual(connection.client.ExecuteStatement(request).status.sqlState, "HYT00")
        self.assertEqual(run(connection, "select 1"), [(1,)])

    def test_an_overlay_lasts_for_one_statement(self):
        connection = self.connect()
        overlay = {"hive.resultset.use.unique.column.names": "false"}
        run(connection, "create table t (n int)")
        for settings, name in [(overlay, "n"), (None, "t.n")]:
            request = ttypes.TExecuteStatementReq(connection.sessionHandle, "select * from t", settings)
            handle = connection.client.ExecuteStatement(request).operationHandle
            schema = connection.client.GetResultSetMetadata(ttypes.TGetResultSetMetadataReq(handle)).schema
            self.assertEqual(schema.columns[0].columnName, name)

    def test_an_error_has_its_place_and_hint_in_the_sessions_language(self):
        connection = self.connect(configuration={"skep.language": "zh"})
        run(connection, "create table tea (n int)")
        self.fails(r"Table not found 'tae'\\n  1 \| select \* from tae.*[一-龥].*tea", connection, "select * from tae")
