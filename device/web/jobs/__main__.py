"""The child: a job's JSON on the first line of its input, and then a request's body."""

import os
import sys


def main() -> int:
    os.nice(10)  # before the imports, which are most of the work
    import msgspec

    from quartermaster.device.errors import UserError
    from quartermaster.device.i18n import language
    from quartermaster.device.web.jobs import kinds, work

    language.choose(sys.argv[1])
    job = msgspec.json.decode(sys.stdin.buffer.readline(), type=kinds.Job)
    try:
        output, status = work.do(job, sys.stdin.buffer.read()), 0
    except (UserError, OSError) as error:
        output, status = str(error), kinds.REFUSED
    sys.stdout.buffer.write(output.encode(errors="replace") if isinstance(output, str) else output)
    return status


if __name__ == "__main__":
    sys.exit(main())
