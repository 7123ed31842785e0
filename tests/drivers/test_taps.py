from quartermaster.drivers.readers.taps import COLLISION, TapFilter
from quartermaster.drivers.settings import ReaderSettings
from quartermaster.drivers.signals import Misread, MisreadReason, Tapped
from tests.drivers.support import CLASSIC, NTAG, PHONE

TWO_CARDS, RANDOM_ID = Misread(MisreadReason.TWO_CARDS), Misread(MisreadReason.RANDOM_ID)
FOB = "1F00644BB6"


def signals(field, kind="pn532", **options):
    """Looks every 5 ms. `field` maps a time to what is seen then; at other times, nothing is."""
    taps = TapFilter(ReaderSettings(kind, **options))
    seen = {ms: taps.see(field.get(ms, ()), ms / 1000) for ms in range(0, max(field) + 1500, 5)}
    assert taps.empty
    return {ms: signal for ms, signal in seen.items() if signal}


def during(start, stop, *uids, every=5):
    return dict.fromkeys(range(start, stop, every), uids)


def test_a_resting_card_counts_again_only_after_it_was_lifted():
    field = during(0, 60_000, NTAG) | during(61_000, 62_000, NTAG)
    assert signals(field) == {0: Tapped(NTAG), 61_000: Tapped(NTAG)}


def test_a_card_that_flaps_counts_once():
    assert signals(during(0, 5000, NTAG, every=10)) == {0: Tapped(NTAG)}


def test_a_card_bouncing_at_the_edge_counts_once_and_does_not_delay_the_next():
    field = {0: (NTAG,), 200: (NTAG,), 450: (NTAG,), 600: (CLASSIC,)}
    assert signals(field) == {0: Tapped(NTAG), 600: Tapped(CLASSIC)}


def test_time_alone_does_not_lift_a_card():
    taps = TapFilter(ReaderSettings())
    looks = [(NTAG,), (), (), (NTAG,), (), (), (), (NTAG,)]
    tapped = [second for second, look in enumerate(looks) if taps.see(look, second)]
    assert tapped == [0, 7]


def test_time_without_a_link_does_not_count_as_absence():
    taps = TapFilter(ReaderSettings())
    taps.see((NTAG,), 0)
    taps.resume(3)
    assert not any(taps.see(look, 3.1) for look in [(), (), (), (NTAG,)])


def test_a_resting_phone_gets_one_warning_however_its_id_changes():
    field = {0: (PHONE,), 50: ("08ABCDEF",), 100: ("08000001",), 2000: ("08ABCDEF",)}
    assert signals(field) == {0: RANDOM_ID, 2000: RANDOM_ID}


def test_08_is_random_only_at_the_start_of_a_four_byte_nfc_id():
    assert signals({0: ("08A1B2C3D4E580",)}) == {0: Tapped("08A1B2C3D4E580")}
    assert signals({0: ("04080808",)}) == {0: Tapped("04080808")}
    assert signals({0: (PHONE,)}, "usb") == {0: Tapped(PHONE)}


def test_neither_of_two_cards_counts_until_it_comes_back_alone():
    field = during(0, 500, NTAG, CLASSIC) | during(500, 1500, CLASSIC) | {3000: (CLASSIC,)}
    assert signals(field) == {0: TWO_CARDS, 3000: Tapped(CLASSIC)}


def test_the_same_holds_when_the_two_cannot_be_told_apart():
    field = during(0, 500, *COLLISION) | during(500, 1500, CLASSIC) | {3000: (CLASSIC,)}
    assert signals(field, "mfrc522") == {0: TWO_CARDS, 3000: Tapped(CLASSIC)}


def test_an_rdm6300_must_say_an_id_twice():
    phantoms = {0: ("000000078F",), 250: ("000000078F",), 1100: ("0000000001",)}
    field = during(1000, 3000, FOB, every=65) | phantoms
    assert signals(field, "rdm6300") == {1065: Tapped(FOB)}


def test_readers_that_speak_once_are_believed_at_once():
    assert signals({0: (FOB,)}, "id12") == {0: Tapped(FOB)}
    assert signals({0: (FOB,)}, "rdm6300", confirm=False) == {0: Tapped(FOB)}


def test_a_reader_that_repeats_slowly_can_be_given_longer():
    assert signals(during(0, 5000, FOB, every=800), "usb", gone_ms=1000) == {0: Tapped(FOB)}
