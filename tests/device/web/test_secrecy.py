"""T5 from outside: two games that differ in one side's secrets look the same to everyone else.

That is so of pages, streams, downloads, the simulator and what the box writes to a stick.
"""

import random
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from quartermaster.device.web import feeds
from tests.device.web.site import Site, Stream, fetch, folds_of, give, state, whole_page

PAGES = ["", "api/state", "links", "turns", "bulletin.txt", "battle/sim/"]
DOWNLOADS = ["report?download", "report.md?download", "forum", "export?game=1", "cards.pdf"]


def secret_order(luck):
    return luck.choice(
        [
            {"do": "request", "side": "axis", "turns": luck.randint(5, 12)},
            {"do": "withdraw", "side": "axis"},
            {"do": "depot", "side": "axis", "name": "Tobruk", "points": luck.randint(-1, 2)},
            {"do": "request", "side": "allies", "turns": 5},
        ]
    )


def other_order(luck):
    """The allies never ask, so no truce gives anything away."""
    return luck.choice(
        [
            {"do": "depot", "side": "allies", "name": "Alamein", "points": luck.randint(-1, 2)},
            {"do": "request", "side": "allies", "turns": 2},
            {"do": "withdraw", "side": luck.choice(["axis", "allies"])},
            {"do": "set-morale", "unit": luck.choice(["ariete", "indian-4"]), "morale": 4},
            {"do": "undo"},
        ]
    )


def alike(site, reply):
    """The twins' ports differ, and a link's QR code with them."""
    headers = {k: v for k, v in reply.headers.items() if k != "content-length"}
    body = reply.text.replace(site.url, "")
    return reply.status, headers, [part for part in body.split('"') if "data:image" not in part]


def choose(site, label):
    """Gives every screen on the way."""
    screens = [site.play("state")["screen"]]
    while not any(row.startswith(f"> {label}") for row in screens[-1]):
        assert len(screens) < 20, screens
        screens.append(site.play("press down")["screen"])
    return [*screens, site.play("press roll")["screen"]]


def with_the_stick(site, stick):
    """All that someone at the box can see and take away without consent."""
    seen = [site.play("press back")["screen"], choose(site, "USB stick"), choose(site, "Back up")]
    seen += [site.play(f"press {button}")["screen"] for button in ("down", "back", "up", "up")]
    for label in ("Write from", "1.", "Its report"):
        seen.append(choose(site, label))
    seen += [site.play("press back")["screen"], choose(site, "The game itself")]
    files = {file.name: file.read_bytes() for file in stick.iterdir()}
    assert sorted(Path(name).suffix for name in files) == [".html", ".zip"]
    return seen, files


@pytest.mark.parametrize(("seed", "gm"), [(1, "--gm"), (2, "--no-gm")])
def test_replies_and_pushes_are_the_same_byte_for_byte(tmp_path, seed, gm):
    luck = random.Random(seed)
    Site("campaign", gm, "--data", tmp_path / "quiet").stop()
    shutil.copytree(tmp_path / "quiet", tmp_path / "busy")
    sticks = [tmp_path / "quiet stick", tmp_path / "busy stick"]
    for stick in sticks:
        stick.mkdir()
    with ExitStack() as stack:
        twins = quiet, busy = [
            stack.enter_context(Site("campaign", "--data", tmp_path / name, "--stick", stick))
            for name, stick in zip(("quiet", "busy"), sticks, strict=True)
        ]
        streams = {
            seat: [
                stack.enter_context(closing(Stream(f"{site[seat]}/api/events"))) for site in twins
            ]
            for seat in ("table", "allies")
        }
        own = stack.enter_context(closing(Stream(f"{busy['axis']}/api/events")))
        pushed = dict.fromkeys(streams)

        def compare():
            assert fetch(quiet["simulator"]) == fetch(busy["simulator"])
            for line in ("view table", "view allies"):
                assert quiet.play(line) == busy.play(line)
            for seat, (one, other) in streams.items():
                assert whole_page(quiet[seat]) == whole_page(busy[seat])
                for page in PAGES:
                    ours, theirs = (fetch(f"{site[seat]}/{page}") for site in twins)
                    same = alike(quiet, ours) == alike(busy, theirs)
                    assert same if page == "links" else ours == theirs
                if pushed[seat] != (version := state(quiet[seat])["version"]):
                    # Had a secret caused a push, that would be the next event, and not this.
                    event = one.next()
                    assert version in event and other.next() == event
                    pushed[seat] = version

        compare()
        for step in range(15):
            give(busy["axis"], **secret_order(luck))
            version = state(busy["axis"])["version"]
            if pushed.get("axis") != version:
                while version not in (event := own.next()):  # so the others' chance has come too
                    assert event
                pushed["axis"] = version
            if step % 5 == 4:
                quiet.play("end-turn"), busy.play("end-turn")
            else:
                order = other_order(luck) | {"key": str(step)}
                assert give(quiet["allies"], **order) == give(busy["allies"], **order)
            compare()
        assert state(quiet["axis"])["sides"] != state(busy["axis"])["sides"]
        for page in DOWNLOADS:
            assert fetch(f"{quiet['allies']}/{page}") == fetch(f"{busy['allies']}/{page}")
        assert with_the_stick(quiet, sticks[0]) == with_the_stick(busy, sticks[1])


def test_a_secret_sets_off_not_even_a_heartbeat(within, monkeypatch):
    monkeypatch.setattr(feeds, "HEARTBEAT", 3600)
    _sim, links = within
    with ExitStack() as stack:
        table, allies, axis = streams = [
            stack.enter_context(closing(Stream(f"{links[seat]}/api/events")))
            for seat in ("table", "allies", "axis")
        ]
        assert all(stream.next() for stream in streams)
        give(links["axis"], "request", side="axis", turns=8)
        assert "Asked: 8 turns" in axis.next()
        give(links["gm"], "next-phase")
        for stream in (table, allies):
            assert "<h2>Reconnaissance" in stream.next(beats=True)


def test_another_seats_fold_is_as_one_that_does_not_exist(campaign):
    asked = ["unit-ariete", "unit-nobody", "game-end"]
    assert list(folds_of(campaign["gm"], asked)) == ["unit-ariete", "game-end"]
    assert folds_of(campaign["table"], asked) == {}
    assert "unit-ariete" not in folds_of(campaign["allies"], asked)
