"""Opens a PyHive connection from a JDBC URL."""
import re

from pyhive import hive


def connect(url, user="root", password=None, **options):
    host, port, database = re.match(r"jdbc:hive2://(.*):(\d+)/(\w*)", url).groups()
    if "transportMode=http" in url:
        options.update(scheme="http", auth="BASIC", password=password or "none")
    elif "auth=noSasl" in url:
        options.update(auth="NOSASL")
    elif password:
        options.update(auth="CUSTOM", password=password)
    return hive.connect(host, int(port), username=user, database=database or "default", **options)
