import pytest

from quartermaster.device.appliance.power import power_off
from quartermaster.device.errors import UserError


def test_it_asks_without_waiting_for_a_password(stand_in):
    calls = stand_in("systemctl")
    power_off()
    assert calls() == ["systemctl --no-ask-password poweroff"]


def test_a_refusal_gives_its_reason(stand_in):
    stand_in("systemctl", then="echo Access denied >&2; exit 1")
    with pytest.raises(UserError, match="Access denied"):
        power_off()


def test_a_computer_without_systemd_refuses(stand_in):
    with pytest.raises(UserError, match="systemctl"):
        power_off()


def test_being_ended_by_the_shutdown_is_no_refusal(stand_in):
    calls = stand_in("systemctl", then="kill -TERM $$")
    power_off()
    assert len(calls()) == 1
