"""The box's work with a USB stick. It runs in a child process, and nothing else touches one."""

from pathlib import Path

from quartermaster.device.game.stick_jobs import Answer, StickJob


def do(data: Path, sticks: str, config: Path | None, job: StickJob) -> Answer:
    from quartermaster.device.stick import work  # which the daemon itself never needs

    return work.answer(data, sticks, config, job)
