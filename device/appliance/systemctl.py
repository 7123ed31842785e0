"""The service may not use sudo, so it asks systemd for the few things that polkit rules allow."""

import subprocess

PATIENCE_SECONDS = 10  # well inside the watchdog's timeout


def systemctl(*words: str) -> str | None:
    """Why it failed, if it did."""
    try:
        done = subprocess.run(
            ("systemctl", "--no-ask-password", *words),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    if done.returncode <= 0:  # below zero: a shutdown ended the command
        return None
    return done.stderr.strip().partition("\n")[0] or f"systemctl: {done.returncode}"
