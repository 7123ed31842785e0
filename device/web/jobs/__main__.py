import os
import sys

if __name__ == "__main__":
    os.nice(10)  # before the imports, which are most of the work

    from quartermaster.device import child
    from quartermaster.device.web.jobs import kinds, work

    sys.exit(child.serve(kinds.Job, work.do))
