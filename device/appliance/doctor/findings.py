"""What the self-test can conclude, and how that reads."""

import textwrap
from dataclasses import dataclass
from enum import Enum, auto

from quartermaster.device.i18n import _, pgettext


class Verdict(Enum):
    WORKS = auto()
    UNPROVEN = auto()  # nothing was wrong, but only a person could tell that it works
    FAILS = auto()


@dataclass(frozen=True)
class Advice:
    cause: str
    fix: str


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    seen: str
    advice: Advice | None = None

    def text(self, part: str) -> str:
        verdict = {
            Verdict.WORKS: pgettext("self-test", "ok"),
            Verdict.UNPROVEN: pgettext("self-test", "unproven"),
            Verdict.FAILS: pgettext("self-test", "FAILED"),
        }[self.verdict]
        lines = [f"[{verdict}] {part}: {self.seen}"]
        if self.advice:
            lines.append(advice_text(self.advice))
        return "\n".join(lines)


def advice_text(advice: Advice) -> str:
    cause = _("Likely cause: {cause}").format(cause=advice.cause)
    fix = _("Fix: {fix}").format(fix=advice.fix)
    return textwrap.indent(f"{cause}\n{fix}", "    ")
