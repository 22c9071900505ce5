"""Starts `skep hiveserver2` on a free port of loopback, and connects PyHive to it."""
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from pyhive import hive
from TCLIService.ttypes import TOperationState as State

PROGRAM = os.environ.get("SKEP", Path(__file__).parents[2] / "target/debug/skep")
TRANSPORTS = {"sasl": "", "nosasl": ";auth=noSasl", "http": ";transportMode=http;httpPath=cliservice"}
UNFINISHED = (State.INITIALIZED_STATE, State.PENDING_STATE, State.RUNNING_STATE)


def numbers(count):
    """A subquery whose column n runs from 0 up to count."""
    return f"(select posexplode(split(space({count - 1}), ' ')) as (n, blank))"


# Hours of work, in little memory.
ENDLESS = f"select max(hash(a.n, b.n, c.n)) from {numbers(9000)} a, {numbers(9000)} b, {numbers(9000)} c"


def connect(url, user="root", password=None, **options):
    """Takes a JDBC URL."""
    host, port, database = re.match(r"jdbc:hive2://(.*):(\d+)/(\w*)", url).groups()
    if "transportMode=http" in url:
        options.update(scheme="http", auth="BASIC", password=password or "none")
    elif "auth=noSasl" in url:
        options.update(auth="NOSASL")
    elif password:
        options.update(auth="CUSTOM", password=password)
    return hive.connect(host, int(port), username=user, database=database or "default", **options)


def run(connection, *statements):
    """The rows of the last statement."""
    cursor = connection.cursor()
    for statement in statements:
        cursor.execute(statement)
    rows = cursor.fetchall() if cursor.description else None
    cursor.close()
    return rows


def final_state(cursor):
    while (state := cursor.poll().operationState) in UNFINISHED:
        pass
    return state


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def setting(name, value):
    return f"--hiveconf=hive.server2.{name}={value}"


class Server:
    def __init__(self, *flags, variables=None):
        place = [] if "--home" in flags else ["--memory"]
        command = [PROGRAM, "hiveserver2", "-S", *place, setting("thrift.port", 0), *flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=variables or {})
        self.announced = self.process.stdout.readline().split()[-1]
        self.port = int(re.search(r":(\d+)", self.announced)[1])

    def url(self, transport="sasl", database=""):
        return f"jdbc:hive2://127.0.0.1:{self.port}/{database}{TRANSPORTS[transport]}"

    def stop(self):
        """As Ctrl-C does. Gives the exit status."""
        self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(120)
        finally:
            self.process.kill()
            self.process.stdout.close()


class ServerTest(unittest.TestCase):
    maxDiff = None

    def folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def start(self, *flags, **options):
        self.server = Server(*flags, **options)
        self.addCleanup(self.server.stop)
        return self.server

    def connect(self, transport="sasl", **options):
        connection = connect(self.server.url(transport), **options)
        self.addCleanup(connection._transport.close)
        return connection

    def fails(self, message, *arguments):
        with self.assertRaisesRegex(hive.OperationalError, message):
            run(*arguments)
