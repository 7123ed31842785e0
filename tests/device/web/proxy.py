"""Caddy with the shipped Caddyfile, on loopback, under a certificate authority of its own."""

import http.client
import os
import socket
import ssl
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from unittest.mock import patch
from urllib.parse import urlsplit

from tests.device.web import site
from tests.device.web.site import PATIENCE, QUARTERMASTER
from tests.shared import ROOT, needs_tool

NAME = "war.localhost"  # a browser takes it for loopback, and the box for a stranger's name
KEEP_TO_ITSELF = """
	default_bind 127.0.0.1
	local_certs
	skip_install_trust
	auto_https disable_redirects
	ocsp_stapling off
"""

needs_caddy = needs_tool("caddy")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


class Caddy:
    """While it is entered, `site.fetch` and the like reach `url` through it."""

    def __init__(self, folder):
        self.folder, self.log = folder, folder / "caddy.log"
        self.port, self.behind = free_port(), free_port()
        self.url = f"https://{NAME}:{self.port}"
        self._source, self._direct = "127.0.0.1", site.connect
        self._patch = patch.object(site, "connect", self.connect)

    def __enter__(self):
        text = (ROOT / "systemd/Caddyfile").read_text()
        assert text.count("\n{\n") == 1
        text = text.replace("\n{\n", "\n{" + KEEP_TO_ITSELF)
        text = text.replace("war.example.org", f"{NAME}:{self.port}")
        (self.folder / "Caddyfile").write_text(text.replace(":8080", f":{self.behind}"))
        home = {"PATH": os.environ["PATH"], "HOME": str(self.folder)}
        with self.log.open("w") as log:
            self._process = subprocess.Popen(
                ["caddy", "run"], cwd=self.folder, env=home, stdout=log, stderr=log
            )
        self._patch.start()
        end = time.monotonic() + PATIENCE
        while self._process.poll() is None and time.monotonic() < end:
            with suppress(OSError), closing(self.connect(self.url)):
                return self
            time.sleep(0.05)
        self.__exit__()
        raise AssertionError(self.log.read_text())

    def __exit__(self, *error):
        self._patch.stop()
        self._process.kill()
        self._process.wait()

    @contextmanager
    def at(self, source):
        """Comes from another loopback address."""
        with patch.object(self, "_source", source):
            yield

    def connect(self, url):
        if urlsplit(url).scheme == "http":
            connection = self._direct(url)
            connection.source_address = self._source, 0
            return connection
        root = self.folder / ".local/share/caddy/pki/authorities/local/root.crt"
        context = ssl.create_default_context(cafile=root)
        plain = socket.create_connection(("127.0.0.1", self.port), PATIENCE, (self._source, 0))
        connection = http.client.HTTPConnection(NAME, self.port)
        connection.sock, connection.auto_open = context.wrap_socket(plain, server_hostname=NAME), 0
        return connection


class Home:
    """`quartermaster serve` behind that Caddy, as a service manager would start it."""

    def __init__(self, caddy, data, *options, settings=""):
        data.mkdir(exist_ok=True)
        self.config, self.direct = data / "home.toml", f"http://127.0.0.1:{caddy.behind}"
        self.config.write_text(
            f'public_url = "{caddy.url}"\nweb = "127.0.0.1:{caddy.behind}"\ndata = "."\n{settings}'
        )
        command = [*QUARTERMASTER, "serve", "--config", self.config, *options]
        self.process = subprocess.Popen(
            command, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        self.printed = self.process.stdout.readline()

    def links(self):
        command = [*QUARTERMASTER, "links", "--config", self.config]
        lines = subprocess.check_output(command, text=True).splitlines()
        return {seat: link.rstrip("/") for seat, link in map(str.split, lines)}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        log, _errors = self.process.communicate(timeout=PATIENCE)
        assert (self.process.returncode, log) == (0, ""), self.printed + log
