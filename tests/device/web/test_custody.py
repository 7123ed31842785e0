"""C5: a running campaign's scenario is one of its secrets, on every surface."""

import zipfile
from contextlib import closing

import msgspec
import pytest

from quartermaster.device.daemon.box import Box
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.game import backup
from quartermaster.device.game.custody import ConsentNeeded, Custody
from quartermaster.device.game.orders import ResumeGame, StartGame
from quartermaster.device.web import library
from quartermaster.device.web.editor.drafts import draft_of
from quartermaster.rules import commands as cmd
from tests.device.table import Table, scenario_file
from tests.device.web.site import Site, fetch
from tests.scenarios import BATTLE, CAMPAIGN


@pytest.fixture
def file(tmp_path):
    (tmp_path / "data/scenarios").mkdir(parents=True)
    return scenario_file(tmp_path / "data/scenarios", CAMPAIGN, "ours")


@pytest.fixture
def box(tmp_path, file):
    with closing(Box(tmp_path / "data")) as box:
        box.open_scenario(file)
        box.whole.seal()
        yield box


def backed_up(box, agreed=()):
    file = box.saved.data.with_name("backup.zip")
    file.write_bytes(backup.make(box.saved, Custody(box.saved, agreed), None)[0])
    with zipfile.ZipFile(file) as archive:
        return set(archive.namelist()) - {"settings.json"}


def test_a_backup_leaves_out_its_file_and_any_copy_of_that(box, file):
    scenario_file(file.parent, CAMPAIGN | {"name": "Another name", "last_turn": 9}, "copy")
    scenario_file(file.parent, BATTLE, "battle")
    assert backed_up(box) == {"scenarios/battle.toml"}
    file.write_text(file.read_text() + "\nspoilt")
    assert backed_up(box) == {"scenarios/battle.toml"}
    assert len(backed_up(box, agreed=[1])) == 4


def test_the_file_is_free_once_the_campaign_is_over(box, file):
    box.whole.do(cmd.EndGame("red"))
    assert backed_up(box) == {"scenarios/ours.toml", "games/1.qmgame"}
    box.perform(box.whole, StartGame(file))


def test_a_damaged_campaign_still_guards_its_file(box, tmp_path):
    box.whole.do(cmd.Request("red", 7))
    box.start(scenarios.load(scenarios.locate("demo")))
    journal = box.saved.journal(1).path
    journal.write_bytes(journal.read_bytes().replace(b'"turns":7', b'"turns":8'))
    assert backed_up(box) == {"games/2.qmgame"}


def test_another_game_of_the_same_scenario_is_no_way_round(box, file):
    box.open_scenario(file, new=True)
    box.resume(1)
    assert backed_up(box) == set()
    with pytest.raises(ConsentNeeded):
        box.perform(box.whole, ResumeGame(2))


def test_a_campaign_made_of_ones_own_army_is_no_key_to_it(box, file):
    ours = [unit for unit in CAMPAIGN["units"] if unit["side"] == "red"][:1]
    practice = scenario_file(file.parent, CAMPAIGN | {"name": "Practice", "units": ours}, "mine")
    box.perform(box.whole, StartGame(practice))
    with pytest.raises(ConsentNeeded):
        Custody(box.saved, [box.whole.number]).require_file(file)


def test_a_built_in_campaign_is_no_key_to_a_copy_of_it(tmp_path):
    built_in, copy = scenarios.locate("sicily"), tmp_path / "club.toml"
    copy.write_text(built_in.read_text().replace("Beaches = 12", "Beaches = 77"))
    with closing(Box(tmp_path / "data")) as box:
        box.open_scenario(copy)
        box.whole.seal()
        box.perform(box.whole, StartGame(built_in))
        with pytest.raises(ConsentNeeded):
            Custody(box.saved, [box.whole.number]).require_file(copy)


def test_a_gm_who_has_started_afresh_keeps_the_file_however_it_changes(box, file):
    box.open_scenario(file, new=True)
    custody = Custody(box.saved, [box.whole.number])
    units = [{"id": "a", "side": "red"}, {"id": "b", "side": "blue"}]
    scenario_file(file.parent, CAMPAIGN | {"units": units}, "ours")
    custody.require_new(scenarios.load(file), file)
    custody.require_file(file)
    file.write_text("kind = [")
    custody.require_file(file)
    with pytest.raises(ConsentNeeded):
        Custody(box.saved).require_file(file)


def test_no_file_is_kept_that_its_author_could_not_open(box, file):
    units = [{"id": "a", "side": "red"}, {"id": "b", "side": "blue"}]
    namesake = scenario_file(box.saved.data.parent, CAMPAIGN | {"units": units})
    sent = {"files": [{"name": "x.toml", "content": namesake.read_bytes()}]}
    draft = draft_of(scenarios.load(namesake), namesake.read_text())
    box.perform(box.whole, StartGame(scenarios.locate("demo")))
    shelf = library.Shelf(box.saved.data, box.whole.number)
    with pytest.raises(UserError, match="Give yours another name"):
        library.upload(shelf, msgspec.json.encode(sent))
    with pytest.raises(UserError, match="Give yours another name"):
        library.save(shelf, None, msgspec.json.encode(draft))
    assert list(file.parent.iterdir()) == [file]


def test_a_built_in_scenario_needs_no_consent(box):
    for _twice in range(2):
        box.perform(box.whole, StartGame(scenarios.locate("campaign")))
        box.whole.seal()


@pytest.mark.parametrize(("gm", "agreeing"), [(True, ["gm"]), (False, ["red", "blue"])])
def test_the_box_starts_it_afresh_by_consent(tmp_path, file, gm, agreeing):
    with Table(tmp_path / "data", file, gm=gm) as table:
        table.tap("red").tap("red").press("back").choose("New game", "ours").press("down", "roll")
        for seat in agreeing:
            assert "Must tap to agree" in table.text and table.box.saved.numbers() == [1]
            assert "opening figures" in table.tap(seat).text
            table.choose("I agree")
        assert table.sim.call(lambda: table.box.whole.number) == 2


def test_on_the_page_only_its_own_gm_has_the_file(tmp_path, file):
    pages = [f"{page}?scenario=ours" for page in ("setup", "edit", "scenario.toml", "cards.pdf")]
    posts = ["setup/start", "setup/delete", "setup/save?scenario=ours"]
    with Site(file, "--data", tmp_path / "data") as site:
        site.play("end-turn")
        assert fetch(f"{site['gm']}/scenario.toml?scenario=ours").body == file.read_bytes()
        go = fetch(f"{site['gm']}/setup/start", {"scenario": "demo"}).json["go"]
        other = site.url + go.rpartition("/")[0]
        replies = [fetch(f"{other}/{page}") for page in (*pages, "export?game=1")]
        replies += (fetch(f"{other}/{post}", {"scenario": "ours"}) for post in posts)
        for reply in replies:
            assert reply.status == 422 and "is a running campaign" in reply.text
        assert "only what everyone knows" in fetch(f"{other}/report?game=1").text
        assert fetch(f"{other}/report?game=1&side=red").status == 403
