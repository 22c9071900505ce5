"""Many sessions over one warehouse, and how they end."""
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from pyhive import hive

from support import ENDLESS, PROGRAM, TRANSPORTS, ServerTest, State, connect, final_state, numbers, run, setting, wait_for


def temporary_files(connection):
    return [line for (line,) in run(connection, "dfs -ls -R /") if "000000_0" in line and " /tmp/" in line]


class Sessions(ServerTest):
    def test_twenty_clients_at_once_lose_nothing(self):
        home = self.folder()
        self.start("--home", home)
        run(self.connect(), "create table log (client int, step int)", "create table parts (step int) partitioned by (client int)")

        def work(client, transport):
            connection = self.connect(transport, user=f"student{client}")
            run(connection, f"set hivevar:me={client}", "create temporary table mine (step int)")
            for step in range(5):
                run(connection, f"insert into log values (${{me}}, {step})", f"insert into mine values ({step})")
                run(connection, "insert overwrite table parts partition (client=${me}) select * from mine")
                counts = "select count(*) from log where client = ${me} union all select count(if(client = ${me}, 1, null)) from parts"
                self.assertEqual(run(connection, counts), [(step + 1,)] * 2)
            self.assertEqual(run(connection, "select current_user()"), [(f"student{client}",)])

        with ThreadPoolExecutor(20) as pool:
            list(pool.map(work, range(20), cycle(TRANSPORTS)))
        self.assertEqual(self.server.stop(), 0)
        query = "select client, step from log order by 1, 2; select client, step from parts order by 1, 2; dfs -ls -R /tmp"
        saved = subprocess.check_output([PROGRAM, "--home", home, "-S", "-e", query], text=True)
        self.assertNotIn("000000_0", saved)
        self.assertEqual(saved.splitlines()[:200], [f"{client}\t{step}" for client in range(20) for step in range(5)] * 2)

    def test_a_long_query_holds_up_no_other_session(self):
        self.start()
        slow, other = self.connect().cursor(), self.connect()
        slow.execute(ENDLESS, async_=True)
        self.assertEqual(run(other, "create table t as select 7 n", "select sum(n) from t"), [(7,)])
        self.assertEqual(slow.poll().operationState, State.RUNNING_STATE)

    def test_clients_can_connect_while_every_engine_is_busy(self):
        self.start()
        slow = [self.connect().cursor() for _ in range(8)]
        for cursor in slow:
            cursor.execute(ENDLESS, async_=True)
        late = self.connect().cursor()
        late.execute("select 1", async_=True)
        self.assertEqual(late.poll().operationState, State.PENDING_STATE)
        slow[0].cancel()
        self.assertEqual((final_state(late), late.fetchall()), (State.FINISHED_STATE, [(1,)]))

    def test_a_query_still_reads_a_table_that_is_dropped_under_it(self):
        home = self.folder()
        self.start("--home", home)
        reader, writer = self.connect().cursor(), self.connect()
        run(writer, "create table t as select 7 n")
        slow = f"select count(hash(a.n, b.n)) c from {numbers(1500)} a, {numbers(1500)} b"
        reader.execute(f"select c, n from ({slow}) first join t on c > n", async_=True)
        run(writer, "drop table t")
        self.assertEqual(final_state(reader), State.FINISHED_STATE)
        self.assertEqual((reader.fetchall(), reader.fetch_logs().count("INFO  : OK")), ([(2_250_000, 7)], 1))
        wait_for(lambda: not list((home / "blocks").iterdir()))

    def test_the_command_line_can_use_the_warehouse_meanwhile(self):
        home = self.folder()
        self.start("--home", home)
        connection = self.connect()
        run(connection, "create table t as select 1 n", "create temporary table mine as select 5 n")
        subprocess.check_call([PROGRAM, "--home", home, "-S", "-e", "insert into t values (2)"])
        self.assertEqual(run(connection, "select sum(t.n * mine.n) from t, mine"), [(15,)])

    def test_a_lost_connection_ends_its_statement_and_its_session(self):
        self.start()
        lost, other = self.connect(), self.connect()
        run(lost, "create temporary table mine as select 1 n")
        self.assertEqual(len(temporary_files(other)), 1)
        lost.cursor().execute(f"create table never as {ENDLESS}", async_=True)
        lost._transport.close()
        wait_for(lambda: not temporary_files(other))
        self.assertEqual(run(other, "show tables"), [])

    def test_an_idle_session_is_closed_but_not_one_that_is_working(self):
        self.start(setting("idle.session.timeout", "3s"))
        busy = self.connect("http").cursor()
        busy.execute(ENDLESS, async_=True)
        idle = self.connect("http")
        run(idle, "create temporary table mine as select 1 n")
        wait_for(lambda: not temporary_files(self.connect("http")))
        self.fails("Invalid SessionHandle", idle, "select 1")
        self.assertEqual(busy.poll().operationState, State.RUNNING_STATE)

    def test_sessions_start_as_the_flags_and_the_url_say(self):
        home, script = self.folder(), self.folder() / "init.hql"
        script.write_text("create temporary macro twice(x int) x * 2;")
        subprocess.check_call([PROGRAM, "--home", home, "-S", "-e", "create database shop"])
        self.start("--home", home, "--database", "shop", "--hivevar", "n=21", "--hiveconf", "a=b", "-i", script)
        connection = self.connect(configuration={"set:hivevar:m": "3"})
        self.assertEqual(run(connection, "select twice(${n}), '${hiveconf:a}', ${m}"), [(42, "b", 3)])
        with self.assertRaisesRegex(hive.OperationalError, "Failed to open new session: Database absent does not exist"):
            connect(self.server.url(), configuration={"use:database": "absent"})
