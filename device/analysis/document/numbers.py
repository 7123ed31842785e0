"""Numbers as the reader's language writes them."""

from quartermaster.device.i18n import language

NOTHING = "–"


def decimal(value: float, places: int = 1, sign: bool = False) -> str:
    text = f"{value:{'+' if sign else ''}z.{places}f}".replace("-", "−")
    return text if language.current() == "en" else text.replace(".", ",")


def percent(share: float, places: int = 0) -> str:
    return decimal(100 * share, places) + ("%" if language.current() == "en" else "\u00a0%")
