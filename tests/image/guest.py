"""A flashed card, and a Pi for it under QEMU. The guest can reach nothing outside itself."""

import json
import socket
import struct
import subprocess
import time
import urllib.request
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from quartermaster.drivers.emulators.pn532 import Pn532Emulator

CARD_BYTES = 4 * 2**30
PATIENCE = 600  # seconds: an emulated Pi on a busy computer is slow
WEB, SSH, STAND_INS = 80, 22, 7000
REVISIONS = {"3-a-plus": "9020e0", "3-b": "a02082", "zero-2-w": "902120"}
DROP_IN = "/etc/systemd/system/quartermaster.service.d/test.conf"
WITH_STAND_INS = "ExecStart=\nExecStart=/opt/quartermaster/bin/python /boot/firmware/ins.py run\n"


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout.strip()


def until(ask, pause=0.5):
    """Its first true answer."""
    end = time.monotonic() + PATIENCE
    while True:
        try:
            if answer := ask():
                return answer
        except (OSError, AssertionError) as error:
            answer = error
        if time.monotonic() > end:
            raise TimeoutError(answer)
        time.sleep(pause)


class Card:
    """A copy of the image, on a card that is larger than it."""

    def __init__(self, image, folder):
        self.folder, self.path = folder, folder / "card.img"
        run("cp", "--sparse=always", image, self.path)
        run("truncate", "--size", CARD_BYTES, self.path)

    def partition(self, number):
        """Its start and its length, in bytes."""
        with self.path.open("rb") as card:
            sectors = struct.unpack_from("<II", card.read(512), 438 + 16 * number)
        return [512 * count for count in sectors]

    def take(self, name):
        """A file of the boot partition, copied out."""
        run("mcopy", "-o", "-i", self._boot, f"::{name}", self.folder)
        return self.folder / name

    def put(self, name, text):
        run("mcopy", "-o", "-i", self._boot, "-", f"::{name}", input=text)

    def add_key(self):
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.folder / "key")
        self.put("mine.pub", (self.folder / "key.pub").read_text())

    def add_stand_ins(self, more=""):
        self.put("ins.py", Path(__file__).with_name("stand_ins.py").read_text())
        self.amend_service(WITH_STAND_INS + more)

    def amend_service(self, lines):
        """The one change that a test ever makes to the root."""
        (self.folder / "test.conf").write_text(f"[Service]\n{lines}")
        root = f"{self.path}?offset={self.partition(2)[0]}"
        script = f"cd {Path(DROP_IN).parent}\nrm test.conf\nwrite test.conf test.conf\n"
        run("debugfs", "-w", "-f", "-", root, input=script, cwd=self.folder)

    @property
    def _boot(self):
        return f"{self.path}@@{self.partition(1)[0]}"


class Guest:
    """Starts the card as the Pi's firmware would, with a PN532 on its UART. Leaving kills it."""

    def __init__(self, card, machine="virt", options=(), reader=True, board="3-a-plus"):
        self.card = card
        self.reader = Pn532Emulator() if reader else None
        self.screen = None
        self._tap_seconds = 0.3
        self._machine, self._options, self._board = machine, options, board
        self._ports = {port: _free_port() for port in (WEB, SSH, STAND_INS)}
        self._stack = ExitStack()

    def __enter__(self):
        card, pi = self.card, self._machine == "raspi3b"
        if self.reader:
            uart = f"serial,path={self._stack.enter_context(self.reader).port}"
        else:
            uart = f"file,path={card.folder}/uart.log"
        forwards = "".join(f",hostfwd=tcp:127.0.0.1:{h}-:{g}" for g, h in self._ports.items())
        cmdline = card.take("cmdline.txt").read_text().strip()
        board = f"{RASPI3B} -dtb {self._device_tree()}" if pi else VIRT
        command = f"""qemu-system-aarch64 -nodefaults -display none -no-reboot {board}
            -kernel {card.take("vmlinuz")} -initrd {card.take("initrd.img")}
            -drive id=card,if={"sd" if pi else "none"},format=raw,file={card.path}
            -netdev user,id=cable,restrict=on{forwards}
            -chardev {uart},id=uart -serial chardev:uart {"-serial chardev:console" * pi}
            -chardev file,id=console,path={card.folder}/console.log
            -monitor unix:{card.folder}/monitor,server=on,wait=off"""
        # With libraries at fixed addresses, QEMU translates them once and not for each process.
        append = f"{cmdline} console=ttyS{int(pi)} norandmaps"
        append += " systemd.watchdog_sec=0" * pi  # QEMU's Pi resets as soon as its timer is set
        (card.folder / "console.log").write_text("")  # QEMU takes a moment to empty it
        with (card.folder / "qemu.log").open("w") as log:
            words = [*command.split(), "-append", append, *self._options]
            self.qemu = subprocess.Popen(words, stderr=log)
        return self

    def __exit__(self, *_error):
        self.qemu.kill()
        self.qemu.wait()
        self._stack.close()

    def _device_tree(self):
        """With what the firmware adds to it."""
        tree = self.card.take(f"bcm2837-rpi-{self._board}.dtb")
        run(
            "fdtput",
            "--auto-path",
            "--type",
            "x",
            tree,
            "/system",
            "linux,revision",
            REVISIONS[self._board],
        )
        return tree

    @property
    def console(self):
        return (self.card.folder / "console.log").read_text(errors="replace")

    def sh(self, script):
        """As root, over SSH. All calls share the connection that the first one makes."""
        folder = self.card.folder
        ssh = f"""ssh -F none -i {folder}/key -p {self._ports[SSH]} -S {folder}/ssh
            -o BatchMode=yes -o IdentityAgent=none -o UserKnownHostsFile={folder}/hosts
            -o HostKeyAlias=box -o StrictHostKeyChecking=accept-new
            -o KexAlgorithms=curve25519-sha256
            -o ControlMaster=auto -o ControlPersist=yes root@127.0.0.1""".split()
        if not (folder / "ssh").exists():
            until(lambda: self.greets(SSH))
        return run(*ssh, "sh -e", input=script, timeout=PATIENCE)

    def greets(self, port):
        with socket.create_connection(("127.0.0.1", self._ports[port]), timeout=5) as connection:
            with suppress(TimeoutError, ConnectionError):
                return bool(connection.recv(1))
            return False

    def get(self, path, body=None):
        url = f"http://127.0.0.1:{self._ports[WEB]}{path}"
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(url, body and json.dumps(body).encode(), timeout=20) as reply:
            return reply.read().decode()

    def state(self):
        return json.loads(until(lambda: self.get("/api/state")))

    @contextmanager
    def stick(self, file):
        """It is pulled out at the end, with no warning."""
        until(lambda: self._monitor(f"drive_add 0 if=none,id={file.stem},format=raw,file={file}"))
        self._monitor(f"device_add usb-storage,id=stick,drive={file.stem}")
        yield
        self._monitor("device_del stick")

    def _monitor(self, command):
        with socket.socket(socket.AF_UNIX) as monitor:
            monitor.connect(f"{self.card.folder}/monitor")
            monitor.sendall(f"{command}\n".encode())
            heard = b""
            while heard.count(b"(qemu) ") < 2:
                heard += monitor.recv(4096)
        return heard

    # With the stand-ins.

    def look(self):
        """Waits for the panel to light, and gives its text."""

        def connect():
            address = ("127.0.0.1", self._ports[STAND_INS])
            self._panel = self._stack.enter_context(socket.create_connection(address, timeout=10))
            self._screens = self._stack.enter_context(self._panel.makefile())
            try:  # QEMU takes a connection whether or not the guest ever will
                return self.press("look")
            except OSError:
                self._panel.shutdown(socket.SHUT_RDWR)

        self.hang_up()
        until(connect)
        self._panel.settimeout(PATIENCE)
        return self.text

    def hang_up(self):
        if self.screen:
            with suppress(OSError):
                self._panel.shutdown(socket.SHUT_RDWR)

    def next_screen(self):
        line = self._screens.readline()
        assert line, "the daemon has ended"
        self.screen = json.loads(line)
        return self.text

    def say(self, word):
        self._panel.sendall(f"{word}\n".encode())

    def press(self, button):
        self.say(button)
        return self.next_screen()

    def tap(self, tag, noticed=None):
        """The card lies there until it is noticed. It must not be the one that was tapped last."""
        time.sleep(1)
        self.reader.lay(tag)
        laid = time.monotonic()
        (noticed or self.next_screen)()
        self._tap_seconds = time.monotonic() - laid
        self.reader.lay()

    def begin_tap(self, tag, share):
        """Waits only that share of the time which the last tap took, or until this one shows."""
        self._panel.settimeout(share * self._tap_seconds)
        with suppress(TimeoutError):
            self.tap(tag)

    def choose(self, *labels):
        """Goes down a menu to each row in turn, and presses ROLL there."""
        for label in labels:
            for _row in range(30):
                if any(row.startswith((f"> {label}", f"ROLL: {label}")) for row in self.text):
                    break
                self.press("down")
            else:
                raise AssertionError(f"no {label} in {self.text}")
            self.press("roll")

    @property
    def text(self):
        return self.screen["text"]


RASPI3B = "-machine raspi3b -accel tcg,thread=single -device usb-net,netdev=cable"
VIRT = """-machine virt -cpu cortex-a53 -smp 2 -m 512
    -device virtio-blk-device,drive=card -device virtio-net-device,netdev=cable
    -device virtio-rng-device -device qemu-xhci -device i6300esb
    -device pci-serial,chardev=console"""


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]
