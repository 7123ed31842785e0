"""Heavy work goes to a short-lived child process, so that the daemon stays small and quick.

The child is a package's `__main__`. It gets a job's JSON on one line, and then any other bytes.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from subprocess import PIPE
from typing import Any

import msgspec

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _, language

REFUSED = 2  # the child's exit status when its output is a message for the person


class Crashed(UserError):
    pass


async def run(package: str, job: object, body: bytearray | None = None) -> bytes:
    """Cancelling this kills the child. `body` is used up."""
    import asyncio

    sent = body or bytearray()
    sent[:0] = msgspec.json.encode(job) + b"\n"
    command = sys.executable, "-P", "-m", package, language.current()
    # Out of Ctrl-C's reach. Not in a session of its own: Linux would then ignore its niceness.
    child = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, process_group=0)
    try:
        output, _errors = await child.communicate(sent)
    finally:
        if child.returncode is None:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()
    if child.returncode == REFUSED:
        raise UserError(output.decode())
    if child.returncode:
        raise Crashed(_("The box could not finish that. The game is not affected."))
    return output


def serve(kind: Any, do: Callable[[Any, bytes], str | bytes]) -> int:
    """The child's side. Gives its exit status."""
    language.choose(sys.argv[1])
    job = msgspec.json.decode(sys.stdin.buffer.readline(), type=kind)
    try:
        output, status = do(job, sys.stdin.buffer.read()), 0
    except (UserError, OSError) as error:
        output, status = str(error), REFUSED
    sys.stdout.buffer.write(output.encode(errors="replace") if isinstance(output, str) else output)
    return status
