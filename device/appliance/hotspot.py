"""The image's own Wi-Fi network. systemd runs it for as long as the radio's config is there."""

from pathlib import Path

from quartermaster.device import disk
from quartermaster.device.appliance.systemctl import systemctl
from quartermaster.device.daemon.short_links import letters
from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _
from quartermaster.drivers import board

FOLDER = Path("/var/lib/quartermaster-hotspot")  # only the image's service is given it
RADIO = Path("/sys/class/net/wlan0")
UNIT = "quartermaster-hotspot.service"
PASSPHRASE_LETTERS = 10  # as many as fit beside the QR code
# Channel 6 is allowed in every country, so the hotspot works before one is set.
RADIO_CONFIG = """\
{country}network={{
    ssid="{name}"
    psk="{passphrase}"
    mode=2
    frequency=2437
    key_mgmt=WPA-PSK
    proto=RSN
    pairwise=CCMP
    group=CCMP
}}
"""


class Hotspot:
    def __init__(self, country: str | None) -> None:
        self._country = f"country={country.upper()}\n" if country else ""
        self._config, self._secret = FOLDER / "radio.conf", FOLDER / "secret"

    @property
    def on(self) -> bool:
        return self._config.exists()

    @property
    def lack(self) -> str:
        if RADIO.exists():
            return ""
        if "Zero 2" in board.model():  # the BCM43430/2, whose firmware Debian does not have
            return _(
                "Some Zero 2 W boards have a radio that this image cannot drive, and this is one."
                " The box plays without phones. For phones, use a Pi 3 A+."
            )
        return _("This Pi's Wi-Fi was not found.")

    def network(self) -> tuple[str, str]:
        """Its name and passphrase, which are made when they are first needed."""
        if not self._secret.exists():
            secret = f"Wargame-{letters(4).upper()} {letters(PASSPHRASE_LETTERS)}"
            disk.write(self._secret, secret.encode())
        name, passphrase = self._secret.read_text(encoding="ascii").split()
        return name, passphrase

    def switch(self, on: bool) -> None:
        if on and self.lack:
            raise UserError(self.lack)
        self._keep(on)
        if reason := systemctl("--no-block", "restart" if on else "stop", UNIT):
            self._keep(not on)
            raise UserError(_("The hotspot would not switch: {reason}").format(reason=reason))

    def follow_country(self) -> None:
        """For one that was left on, and has started with the country that it had then."""
        if self.on and self._config.read_bytes() != self._wanted():
            self._keep(True)
            systemctl("--no-block", "try-restart", UNIT)

    def _keep(self, on: bool) -> None:
        if on:
            disk.write(self._config, self._wanted())
        else:
            self._config.unlink(missing_ok=True)
            disk.sync(FOLDER)

    def _wanted(self) -> bytes:
        name, passphrase = self.network()
        return RADIO_CONFIG.format(country=self._country, name=name, passphrase=passphrase).encode()
