"""What the operating system says about itself."""

import os
from dataclasses import dataclass

from quartermaster.device.appliance.boot import boot_files
from quartermaster.device.appliance.root import Root
from quartermaster.drivers.board import MODEL, PI_5_FAMILY


@dataclass(frozen=True)
class System:
    root: Root

    @property
    def model(self) -> str:
        return self._text(str(MODEL)).rstrip("\0\n")

    @property
    def is_pi(self) -> bool:
        return self.model.startswith("Raspberry Pi")

    @property
    def is_pi_5(self) -> bool:
        return self.model.startswith(PI_5_FAMILY)

    @property
    def service_running(self) -> bool:
        return self.root.has("/run/quartermaster")  # systemd removes it when the service stops

    @property
    def boot_settings_made(self) -> bool:
        files = list(boot_files(self.root))
        return bool(files) and all(file.wanted == file.text for file in files)

    def kernel_name(self, device: str) -> str:
        """ttyS0, say, for /dev/serial0."""
        return self.root.locate(device).name

    def is_console(self, port: str) -> bool:
        return self.kernel_name(port) in self._text("/sys/class/tty/console/active").split()

    def login_service(self, port: str) -> str | None:
        """A login prompt that somebody enabled on this port, apart from the console's."""
        for name in (self.kernel_name(port), port.rpartition("/")[2]):
            unit = f"serial-getty@{name}.service"
            if self.root.has(f"/etc/systemd/system/getty.target.wants/{unit}"):
                return unit
        return None

    def usb_serial_ports(self) -> list[str]:
        ports = self.root.locate("/dev").glob("tty[UA][SC][BM]*")
        return sorted(f"/dev/{port.name}" for port in ports)

    def may_use(self, path: str) -> bool:
        return os.access(self.root.locate(path), os.R_OK | os.W_OK)

    def members(self, group: str) -> list[str]:
        for line in self._text("/etc/group").splitlines():
            if line.startswith(f"{group}:"):
                return line.rpartition(":")[2].split(",")
        return []

    def _text(self, path: str) -> str:
        return (self.root.read(path) or "") if os.access(self.root.locate(path), os.R_OK) else ""
