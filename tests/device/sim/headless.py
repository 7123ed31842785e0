"""`quartermaster sim --json` as a script meets it."""

import json
import subprocess
import sys

PROGRAM = [sys.executable, "-m", "quartermaster.device.cli"]


def run(*arguments, input=b""):
    command = [*PROGRAM, *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, timeout=120)


def answers(scenario, script, *options):
    done = run("sim", scenario, "--json", *options, input=script.replace(";", "\n").encode())
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


class Session:
    """One line at a time, each answered before the next is sent."""

    def __init__(self, scenario, *options, program=PROGRAM, cwd=None):
        command = [*program, "sim", str(scenario), "--json", *map(str, options)]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=cwd)

    def __call__(self, script):
        for line in script.split(";"):
            print(line, file=self.process.stdin, flush=True)
            answer = json.loads(self.process.stdout.readline())
            assert answer["ok"], (line, answer)
        return answer

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.communicate()
