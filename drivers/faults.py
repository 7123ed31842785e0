"""Sorts whatever the hardware libraries raise into a few kinds of trouble."""

import errno

from quartermaster.drivers.signals import Trouble

EREMOTEIO = 121  # nothing acknowledged on the I2C bus; only Linux names it

TROUBLE_BY_ERRNO = {
    errno.ENOENT: Trouble.MISSING,
    errno.ENODEV: Trouble.MISSING,
    errno.ENXIO: Trouble.MISSING,
    errno.EBUSY: Trouble.BUSY,
    errno.EACCES: Trouble.NO_PERMISSION,
    errno.EPERM: Trouble.NO_PERMISSION,
    errno.EAGAIN: Trouble.NO_ANSWER,  # a Pi 5's word for an I2C line that is held low
    errno.EIO: Trouble.NO_ANSWER,
    errno.ETIMEDOUT: Trouble.NO_ANSWER,
    EREMOTEIO: Trouble.NO_ANSWER,
}


class Fault(Exception):
    """A part does not work. The detail is logged, so it never holds a card's id."""

    def __init__(self, trouble: Trouble, detail: str) -> None:
        super().__init__(detail)
        self.trouble = trouble
        self.detail = detail


def as_fault(error: Exception) -> Fault:
    if isinstance(error, Fault):
        return error
    return Fault(_trouble(error), str(error) or type(error).__name__)


def _trouble(error: BaseException | None) -> Trouble:
    match error:
        case None:
            return Trouble.FAILED
        case ImportError():
            return Trouble.NO_LIBRARY
        case OSError(errno=int(number)) if number in TROUBLE_BY_ERRNO:
            return TROUBLE_BY_ERRNO[number]
        case _ if "GPIO busy" in str(error):  # lgpio's errors carry only text
            return Trouble.BUSY
        case _:  # luma hides the OSError behind a class of its own
            return _trouble(error.__context__)
