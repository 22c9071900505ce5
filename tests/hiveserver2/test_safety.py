"""Who may come in, what they can see, and what bad input does. Every server here is the test's own, on loopback."""
import http.client
import random
import socket
import struct
import subprocess

from pyhive import hive
from TCLIService import TCLIService, ttypes
from thrift.protocol.TBinaryProtocol import TBinaryProtocol
from thrift.transport.TSocket import TSocket
from thrift.transport.TTransport import TBufferedTransport, TMemoryBuffer, TTransportException

from support import PROGRAM, TRANSPORTS, ServerTest, run, setting, wait_for

THRIFT = {"Content-Type": "application/x-thrift"}


def frame(payload):
    return struct.pack(">I", len(payload)) + payload


SASL_LOGIN = b"\x01" + frame(b"PLAIN") + b"\x02" + frame(b"\0amy\0x")


def message(name, request):
    buffer = TMemoryBuffer()
    getattr(TCLIService.Client(TBinaryProtocol(buffer)), f"send_{name}")(request)
    return buffer.getvalue()


def post(body):
    return b"POST /cliservice HTTP/1.1\r\nContent-Type: application/x-thrift\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)


OPEN = message("OpenSession", ttypes.TOpenSessionReq(username="amy", configuration={"a": "b"}))


class Safety(ServerTest):
    def refusal(self, *flags):
        ended = subprocess.run([PROGRAM, "hiveserver2", "--memory", *flags], capture_output=True, text=True, env={}, timeout=120)
        self.assertEqual(ended.returncode, 1)
        return ended.stderr

    def send(self, data, then_close=True):
        """All that the server says before it closes the connection."""
        with socket.create_connection(("127.0.0.1", self.server.port), timeout=120) as line:
            try:
                line.sendall(data)
                if then_close:
                    line.shutdown(socket.SHUT_WR)
                return b"".join(iter(lambda: line.recv(65536), b""))
            except OSError as error:
                self.assertNotIsInstance(error, socket.timeout)
                return b""

    def test_it_listens_on_loopback_and_elsewhere_only_with_a_password(self):
        self.assertRegex(self.start().announced, r"^jdbc:hive2://127\.0\.0\.1:\d+$")
        for host in ["0.0.0.0", "::"]:
            self.assertIn("needs a password", self.refusal(setting("thrift.bind.host", host), setting("thrift.port", 0)))

    def test_it_does_not_start_with_settings_that_it_cannot_keep(self):
        empty = self.folder() / "empty"
        empty.write_text("\n")
        self.assertIn("The password is empty", self.refusal("--password-file", empty))
        for name, value in [("authentication", "KERBEROS"), ("use.SSL", "true"), ("thrift.port", "70000")]:
            self.assertIn(f"hive.server2.{name} is '{value}'", self.refusal(setting(name, value)))
        self.assertIn("Stop the other server", self.refusal(setting("thrift.port", self.start().port)))

    def test_a_password_guards_every_transport(self):
        self.start(variables={"SKEP_PASSWORD": "oolong"})
        for transport in ["sasl", "http"]:
            connection = self.connect(transport, password="oolong")
            self.assertNotIn("oolong", str(run(connection, "set -v")))
            for wrong in [None, "oolon", "oolongs"]:
                with self.assertRaises((TTransportException, EOFError, hive.OperationalError)):
                    self.connect(transport, password=wrong)
        # Without SASL or a header, the password is in the call.
        for password, is_refused in [(None, True), ("sencha", True), ("oolong", False)]:
            call = message("OpenSession", ttypes.TOpenSessionReq(username="amy", password=password))
            for reply in [self.send(call), self.send(post(call))]:
                self.assertIn(b"OpenSession", reply)
                self.assertEqual(b"Error validating the login" in reply, is_refused)

    def test_a_client_without_the_password_can_send_little_and_cannot_stay(self):
        self.start(setting("thrift.login.timeout", "2s"), variables={"SKEP_PASSWORD": "oolong"})
        long = "x" * 300_000
        self.assertEqual(self.send(message("OpenSession", ttypes.TOpenSessionReq(username=long, password="oolong"))), b"")
        self.assertIn(b"Error validating the login", self.send(OPEN, then_close=False))
        self.assertEqual(run(self.connect(password="oolong"), f"select length('{long}')"), [(300_000,)])

    def test_a_handle_is_good_only_with_its_secret(self):
        self.start()
        handle = self.connect().sessionHandle.sessionId
        line = TBufferedTransport(TSocket("127.0.0.1", self.server.port))
        line.open()
        self.addCleanup(line.close)
        for secret, code in [(handle.secret, 0), (bytes(16), 3), (b"", 3)]:
            session = ttypes.TSessionHandle(ttypes.THandleIdentifier(handle.guid, secret))
            reply = TCLIService.Client(TBinaryProtocol(line)).ExecuteStatement(ttypes.TExecuteStatementReq(session, "select 1"))
            self.assertEqual(reply.status.statusCode, code)

    def assert_unreachable(self, connection, path):
        for statement in [
            f"load data local inpath '{path}' into table t",
            f"load data inpath 'file://{path}' into table t",
            f"dfs -cat file://{path}",
            f"dfs -put {path} /copy",
            f"add file {path}",
            f"source {path}",
            f"!cat {path}",
        ]:
            self.fails("Error while", connection, statement)

    def test_clients_see_no_host_files_unless_a_folder_is_named(self):
        folder = self.folder()
        (folder / "private.txt").write_text("private\n")
        self.start(variables={"TOKEN": "private"})
        connection = self.connect()
        run(connection, "create table t (line string)")
        self.assert_unreachable(connection, folder / "private.txt")
        self.fails("--local-root DIR", connection, f"load data local inpath '{folder}/private.txt' into table t")
        self.fails("--local-root DIR", connection, f"insert overwrite local directory '{folder}/out' select 1")
        self.fails("--local-root DIR", connection, f"create external table e (line string) location 'file://{folder}'")
        self.assertEqual(run(connection, "dfs -ls file:///"), [])
        self.assertNotIn("private", str(run(connection, "set")))
        self.assertEqual([file.name for file in folder.iterdir()], ["private.txt"])

    def test_clients_cannot_leave_the_named_folder(self):
        outside = self.folder()
        shared = outside / "shared"
        shared.mkdir()
        (outside / "private.txt").write_text("private\n")
        (shared / "teas.txt").write_text("Assam\n")
        (shared / "link").symlink_to(outside)
        self.start("--local-root", shared)
        connection = self.connect()
        run(connection, "create table t (line string)", "load data local inpath '/teas.txt' into table t")
        for path in [outside / "private.txt", "/../private.txt", "/link/private.txt"]:
            self.assert_unreachable(connection, path)
        self.fails("Error while", connection, "insert overwrite local directory '/link/out' select * from t")
        run(connection, "insert overwrite local directory '/out' select * from t")
        self.assertEqual((shared / "out/000000_0").read_text(), "Assam\n")
        self.assertEqual(sorted(file.name for file in outside.iterdir()), ["private.txt", "shared"])

    def test_what_a_web_page_can_send_is_refused(self):
        self.start()
        for method, path, headers, status in [
            ("POST", "/cliservice", THRIFT, 200),
            ("POST", "/cliservice", {**THRIFT, "Origin": "null"}, 403),
            ("POST", "/cliservice", {**THRIFT, "Origin": f"http://127.0.0.1:{self.server.port}"}, 403),
            ("POST", "/cliservice", {"Content-Type": "text/plain"}, 415),
            ("POST", "/cliservice", {}, 415),
            ("OPTIONS", "/cliservice", {"Access-Control-Request-Method": "POST"}, 405),
            ("GET", "/cliservice", {"Upgrade": "websocket"}, 405),
            ("POST", "/other", THRIFT, 404),
        ]:
            line = http.client.HTTPConnection("127.0.0.1", self.server.port)
            line.request(method, path, OPEN, headers)
            response = line.getresponse()
            self.assertEqual((response.status, response.getheader("Access-Control-Allow-Origin")), (status, None))
            line.close()

    def test_malformed_input_harms_no_other_session(self):
        self.start(setting("thrift.max.message.size", 100_000))
        bystanders = [self.connect(transport) for transport in TRANSPORTS]
        for number, connection in enumerate(bystanders):
            run(connection, f"create temporary table mine as select {number} n")
        head = OPEN[: 12 + len("OpenSession")]
        # The server must end each of these without waiting for more.
        for data in [
            b"\xff" * 64,
            b"\x01\xff\xff\xff\xff",
            SASL_LOGIN + b"\x7f\xff\xff\xff",
            SASL_LOGIN + frame(OPEN + b"more"),
            b"\x80\x01\x00\x01\x7f\xff\xff\xff",
            head + b"\x0f\x00\x09\x0c\x7f\xff\xff\xff",
            head + b"\x0c\x00\x09" * 10_000,
            head + b"\x02\x00\x09\x01" * 30_000,
            b"POST /cliservice HTTP/1.1\r\n" + b"X" * 40_000,
            post(b"").replace(b": 0", b": 100001"),
            post(b"not thrift"),
        ]:
            self.assertNotIn(b"OpenSession", self.send(data, then_close=False))
        choices = random.Random(11)
        statement = message("ExecuteStatement", ttypes.TExecuteStatementReq(self.connect().sessionHandle, "select 1", {"a": "b"}))
        for _ in range(600):
            call = choices.choice([OPEN, statement])
            data = bytearray(choices.choice([call, SASL_LOGIN + frame(call), post(call)]))
            for _ in range(choices.randint(1, 3)):
                data[choices.randrange(len(data))] = choices.choice([0, 1, 0x7F, 0xFF, choices.randrange(256)])
            self.send(data[: choices.choice([None, None, choices.randrange(len(data))])])
        self.assertEqual([run(connection, "select * from mine") for connection in bystanders], [[(0,)], [(1,)], [(2,)]])

    def test_connections_are_limited_and_silent_ones_are_dropped(self):
        self.start(setting("thrift.max.worker.threads", 2), setting("thrift.login.timeout", "2s"))
        self.assertEqual(self.send(b"", then_close=False), b"")
        first, _ = self.connect(), self.connect()
        self.assertEqual(self.send(OPEN), b"")
        first.close()
        wait_for(lambda: b"OpenSession" in self.send(OPEN))
