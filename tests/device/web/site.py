"""A simulator that serves the page, as its own process, and a plain client for it."""

import http.client
import itertools
import json
import re
import shutil
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from html import unescape
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import pytest

QUARTERMASTER = [sys.executable, "-m", "quartermaster.device.cli"]
PATIENCE = 60
_keys = itertools.count()


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def text(self):
        return self.body.decode()


def connect(url):
    return http.client.HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)


def fetch(url, body=None, **headers):
    """A GET, or with a body a POST."""
    if isinstance(body, dict):
        body = json.dumps(body).encode()
    with closing(connect(url)) as connection:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        path = "/" + url.split("/", 3)[3]
        connection.request("GET" if body is None else "POST", path, body, headers)
        reply = connection.getresponse()
        return Reply(reply.status, dict(reply.getheaders()), reply.read())


def state(link):
    return fetch(f"{link}/api/state").json


def unfold(page, folds):
    """The page with every fold opened. `folds` gives the contents of those ids."""
    slot, ids, filled = r'<div class="choices" data-later="([^"]*)"></div>', [], page
    while new := [id_ for id_ in map(unescape, re.findall(slot, filled)) if id_ not in ids]:
        ids += new
        found = folds(ids)
        filled = re.sub(slot, lambda match, found=found: found[unescape(match[1])], filled)
    return filled


def folds_of(link, ids):
    return fetch(f"{link}/api/folds?{urlencode({'id': ids}, doseq=True)}").json["folds"]


def whole_page(link):
    return unfold(fetch(f"{link}/").text, lambda ids: folds_of(link, ids))


def give(link, do, version=None, key=None, **fields):
    version = version or state(link)["version"]
    envelope = {"command": {"do": do, **fields}, "version": version, "key": key or str(next(_keys))}
    return fetch(f"{link}/api/command", envelope)


class Stream:
    def __init__(self, url):
        self._connection = connect(url)
        self._connection.request("GET", "/" + url.split("/", 3)[3])
        self.reply = self._connection.getresponse()

    def next(self, beats=False):
        """The next event; empty once the stream has ended."""
        event = b"".join(itertools.takewhile(bytes.strip, iter(self.reply.readline, b"")))
        return self.next() if event.startswith(b"event: beat") and not beats else event.decode()

    def close(self):
        self.reply.close()
        self._connection.close()


class Site:
    """`links` has the simulator's, the table's and each seat's, with no slash at the end."""

    def __init__(self, scenario, *options, port=0):
        command = [*QUARTERMASTER, "sim", str(scenario), "--json", "--web", f"127.0.0.1:{port}"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([*command, *map(str, options)], text=True, **pipes)
        self.play("state")
        printed = self.process.stderr.buffer.read1().decode()
        self.links = {k: v.rstrip("/") for k, v in map(str.split, printed.splitlines())}
        self.url = self.links["table"]
        self.port = urlsplit(self.url).port

    def __getitem__(self, seat):
        return self.links[seat]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process.poll() is None:
            self.stop()

    def answer(self, line):
        print(line, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def play(self, *lines):
        for line in lines:
            answer = self.answer(line)
            assert answer["ok"], (line, answer["message"])
        return answer

    def stop(self):
        """Ends its input. It must leave at once, and have logged nothing."""
        try:
            output, log = self.process.communicate(timeout=PATIENCE)
        finally:
            self.process.kill()
        assert (self.process.returncode, output, log) == (0, "", ""), log


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        with closing(browser):
            yield browser


@contextmanager
def firefox():
    from playwright.sync_api import sync_playwright

    program = shutil.which("firefox-esr") or pytest.skip("firefox-esr is not installed")
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(channel="moz-firefox", executable_path=program)
        with closing(browser):
            yield browser


in_both_browsers = pytest.mark.parametrize("browser", [chromium, firefox], indirect=True)


def half_sent(site, page, length=None):
    """A request as far as its headers."""
    phone = socket.create_connection(("127.0.0.1", site.port), timeout=PATIENCE)
    method, more = ("POST", f"Content-Length: {length}\r\n") if length else ("GET", "")
    path = f"{urlsplit(site['gm']).path}/{page}"
    phone.sendall(f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n{more}\r\n".encode())
    return phone
