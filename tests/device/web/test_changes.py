"""What a phone is sent: only what changed, and an answer again in place of a deed again."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from quartermaster.device.web.changes import changes
from tests.bench.pages import sizes
from tests.device.web.site import Stream, fetch, state, whole_page


def patched(old, parts):
    return "".join(part if isinstance(part, str) else old[slice(*part)] for part in parts)


def test_any_page_is_made_from_any_other():
    luck = random.Random(1)
    bits = ["<li>", "<li", "<link>", "<button>", ", ", "a", "é", "🏜", "\n"]
    for _ in range(2000):
        old, new = ("".join(luck.choices(bits, k=luck.randrange(12))) for _ in range(2))
        assert patched(old, changes(old, new)) == new


def test_the_changes_add_up_to_the_whole_pages_that_others_get(battle):
    events, page = f"{battle['gm']}/api/events", ""
    with closing(Stream(events)) as whole, closing(Stream(f"{events}?changes")) as changed:
        for line in ("tap panzers", "destroy gurkhas", "undo", "end-turn", "state"):
            page = patched(page, json.loads(changed.next().removeprefix("data: ")))
            assert whole.next() == f"data: {page}\n"
            assert page in fetch(f"{battle['gm']}/").text
            battle.play(line)


def test_a_tap_sends_as_little_in_a_large_battle_and_the_page_grows_in_step():
    (page, push, _), (large_page, large_push, _) = sizes(1), sizes(10)
    assert push < page / 5 and large_push < 2 * push and large_page < 10 * page


def test_a_rows_controls_come_when_it_is_opened(battle):
    assert "Mark destroyed" not in fetch(f"{battle['gm']}/").text
    assert whole_page(battle["gm"]).count("Mark destroyed") == 6
    assert whole_page(battle["axis"]).count("Mark destroyed") == 3


def test_a_brief_answer_has_the_version_in_place_of_the_state(battle):
    envelope = {"command": {"do": "end-turn"}, "key": "k", "brief": True}
    envelope["version"] = state(battle["gm"])["version"]
    answer = fetch(f"{battle['gm']}/api/command", envelope).json
    assert answer == {"ok": True, "rolled": [], "version": state(battle["gm"])["version"]}


def test_a_form_sent_again_while_the_box_works_is_done_once(battle):
    def start(link, key):
        return fetch(f"{link}/setup/start", {"scenario": "bulge"}, idempotency_key=key)

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(start, [battle["gm"]] * 2, ["once"] * 2)
    assert first.status == 200 and second == first == start(battle["gm"], "once")
    assert fetch(battle.url + first.json["go"]).status == 200  # so no later game has replaced it
    assert start(battle["gm"], "other").status == start(battle["axis"], "once").status == 403
