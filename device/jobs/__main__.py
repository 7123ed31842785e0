"""The child: it makes the call that it is sent, and sends back the result or a refusal."""

import os
import pickle
import sys

if __name__ == "__main__":
    os.nice(10)  # before the imports, which are most of the work

    from quartermaster.device.errors import UserError
    from quartermaster.device.i18n import language

    language.choose(sys.argv[1])
    work = pickle.load(sys.stdin.buffer)
    answer: tuple[object, str | None]
    try:
        answer = work(), None
    except (UserError, OSError) as error:
        answer = None, str(error)
    pickle.dump(answer, sys.stdout.buffer)
