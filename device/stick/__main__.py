import os
import sys

if __name__ == "__main__":
    os.nice(10)  # before the imports, which are most of the work

    from quartermaster.device import child
    from quartermaster.device.game.stick_jobs import Sent
    from quartermaster.device.stick.work import answer

    sys.exit(child.serve(Sent, answer))
