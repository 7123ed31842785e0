import io
import re
import subprocess
from itertools import combinations

import pytest
from click.testing import CliRunner
from PIL import Image
from pypdf import PdfReader

from quartermaster.device import printing
from quartermaster.device.cli import main
from quartermaster.device.files.scenarios import built_in, load, locate
from quartermaster.device.i18n import language
from quartermaster.device.present.names import card_name
from quartermaster.device.printing import card
from quartermaster.rules.check import check
from tests.shared import needs_tool

MM = 72 / 25.4


def battle(*names, **top):
    units = [{"id": f"u{n}", "name": name, "side": "a"} for n, name in enumerate(names)]
    return check({"kind": "battle", "name": "Ford", "sides": [{"id": "a"}], "units": units, **top})


def pages(scenario, paper="a4"):
    return PdfReader(io.BytesIO(printing.to_pdf(scenario, paper))).pages


def text(page):
    return " ".join(page.extract_text().split())


@pytest.mark.parametrize("name", built_in())
def test_every_card_is_printed_nine_to_a_page(name):
    scenario = load(locate(name))
    printed = [text(page) for page in pages(scenario)]
    maps = 1 if getattr(scenario, "areas", ()) else 0
    assert len(printed) == (len(scenario.cards) + 8) // 9 + 1 + maps
    for id_, place in scenario.cards.items():
        assert card_name(id_, scenario) in printed[place // 9]


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_cut_marks_are_a_poker_card_apart(paper, size):
    page = pages(battle("Tank"), paper)[0]
    assert [side / MM for side in page.mediabox[2:]] == pytest.approx(size, abs=0.01)
    drawing = page.get_contents().get_data().decode("latin-1")
    lines = re.findall(r"(\S+) (\S+) m (\S+) (\S+) l S", drawing)
    across = sorted({float(x) / MM for x, _, end, _ in lines if x == end})
    down = sorted({float(y) / MM for _, y, _, end in lines if y == end})
    for marks, step in ((across, 63.5), (down, 88.9)):
        assert [m - marks[0] for m in marks] == pytest.approx(
            [n * step for n in range(4)], abs=0.01
        )


def test_names_stay_text():
    names = ["Żołnierze Łódź", "Ιερός Λόχος", "Гвардія Ґ", "Đại đội", "{nb} **(a)** \\ <b>"]
    names.append("Heavy tank company " * 10 + "end")
    scenario = battle(*names)
    printed = text(pages(scenario)[0])
    assert [name for name in names if name not in printed] == []
    assert printing.unprintable(scenario) == []


def test_characters_outside_the_font():
    scenario = battle("戦車 Tank 🚜", "Foot")
    assert "\ufffd\ufffd Tank \ufffd" in text(pages(scenario)[0])
    assert printing.unprintable(scenario) == ["戦車 Tank 🚜"]


@pytest.mark.parametrize("lang", language.LANGUAGES)
def test_the_font_has_every_character_of_the_reminders(lang):
    with language.speaking(lang):
        assert ["\ufffd" in text(pages(load(locate(n)))[-1]) for n in ("demo", "campaign")] == [
            0,
            0,
        ]


def test_the_reminder_has_the_scenarios_numbers():
    terms = {"fuel": {"from_turn": 4, "runs_out_on": 8}, "last_turn": 12, "stop_cards": 3}
    scenario = battle("Tank", experience_test="under", experience={"regular": 5}, **terms)
    rules = text(pages(scenario)[-1])
    for fact in (
        "in turn 4",
        "On 8+",
        "turn 12 ends",
        "the 3 stop cards",
        "Regular 1–5",
        "Hold BACK",
    ):
        assert fact in rules
    assert "double" not in rules


def test_a_campaigns_cards_and_reminder_keep_its_secrets():
    sides = [{"id": "red", "points": 777, "production": 888}, {"id": "blue"}]
    terms = {"gm": False, "truce": {"minimum_turns": 3, "morale": 8}}
    printed = " ".join(map(text, pages(check({"kind": "campaign", "sides": sides, **terms}))))
    assert "at least 3 turns" in printed
    assert "morale 8" in printed
    assert not re.search("777|888|Game master", printed)


@needs_tool("pdftotext")
@pytest.mark.parametrize("lang", language.LANGUAGES)
def test_the_longest_texts_stay_on_their_cards_and_page(lang):
    wide = "W" * 200
    scenario = battle(
        name=wide,
        experience_test="under",
        sides=[{"id": "a", "name": wide}],
        units=[{"id": "u", "name": wide, "side": "a", "experience": wide, "from_turn": 9999}],
        supply_units=[{"id": "s", "name": "Щ " * 100, "side": "a"}],
        events=[{"id": "e", "name": wide, "text": "WWWW " * 120}],
        experience={wide: 10},
        fuel={"from_turn": 9999, "sides": ["a"]},
        ammo={},
    )
    with language.speaking(lang):
        pdf = printing.to_pdf(scenario, "letter")
    found = subprocess.run(["pdftotext", "-bbox", "-", "-"], input=pdf, capture_output=True)
    cards, rules = (
        [
            [float(n) / MM for n in box]
            for box in re.findall(
                r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)"', page
            )
        ]
        for page in found.stdout.decode().split("<page")[1:]
    )
    assert len(cards) > 300
    for left, top, right, bottom in cards:
        for start, end, edge, size in ((left, right, 12.7, 63.5), (top, bottom, 6.35, 88.9)):
            inside = (start - edge) % size
            assert card.MARGIN < inside < size - card.MARGIN - (end - start)
    assert max(box[2] for box in rules) < 201
    assert max(box[3] for box in rules) < 265


@needs_tool("pdftoppm")
def test_sides_differ_in_black_and_white():
    sides = [{"id": f"s{n}", "name": "Same"} for n in range(9)]
    units = [{"id": f"u{n}", "side": f"s{n}"} for n in range(9)]
    pdf = printing.to_pdf(battle(sides=sides, units=units))
    command = ["pdftoppm", "-gray", "-r", "127", "-l", "1", "-"]  # 5 pixels a millimetre
    page = Image.open(io.BytesIO(subprocess.run(command, input=pdf, capture_output=True).stdout))
    badges = []
    for n in range(9):
        x, y = round((14.25 + n % 3 * 63.5) * 5), round((19.65 + n // 3 * 88.9) * 5)
        badges.append([shade < 150 for shade in page.crop((x, y, x + 30, y + 30)).tobytes()])
    for one, other in combinations(badges, 2):
        assert sum(a != b for a, b in zip(one, other, strict=True)) > 60


def test_the_command(tmp_path):
    target = tmp_path / "deck.pdf"
    args = ["cards", "bulge", "--lang", "en", "--paper", "Letter", "-o"]
    assert "28 cards" in CliRunner().invoke(main, [*args, str(target)]).stderr
    assert [page.mediabox.height for page in PdfReader(target).pages] == [792] * 5
    assert CliRunner().invoke(main, [*args, str(tmp_path)]).exit_code == 2


def test_the_numbered_deck_is_printed_whole_or_in_part(tmp_path):
    def printed(*options):
        CliRunner().invoke(main, ["cards", *options, "-o", str(tmp_path / "deck.pdf")])
        *cards, rules = map(text, PdfReader(tmp_path / "deck.pdf").pages)
        assert "Hold BACK to undo." in rules
        return re.findall(r"Card \d+|Stop \d|No fuel|No ammo", " ".join(cards))

    numbers = [f"Card {n}" for n in range(1, 43)]
    assert printed("--numbered") == ["No fuel", "No ammo", "Stop 1", "Stop 2", *numbers[:40]]
    assert printed("--numbers", "41-42", "--stop-cards", "3") == ["Stop 3", *numbers[40:]]


@pytest.mark.parametrize(
    "words", [[], ["--roster"], ["demo", "--numbered"], ["campaign", "--roster"], ["--numbers=0"]]
)
def test_what_cannot_be_printed_is_refused(tmp_path, words):
    done = CliRunner().invoke(main, ["cards", *words, "-o", str(tmp_path / "x.pdf")])
    assert (done.exit_code, list(tmp_path.iterdir())) == (2, [])


@pytest.mark.parametrize(("units", "sheets"), [(1, 1), (50, 1), (200, 4)])
def test_the_roster_has_each_number_and_name_and_a_label(units, sheets):
    scenario = battle(*(f"Compañía d’élite {n}" for n in range(units)))
    printed = list(map(text, PdfReader(io.BytesIO(printing.roster_pdf(scenario, "letter"))).pages))
    rows, labels = " ".join(printed).split("Labels for the bases")
    assert all(f"{n + 1} Compañía d’élite {n} 1–5 Regular" in rows for n in range(units))
    assert (labels.split(), len(printed)) == ([str(n + 1) for n in range(units)], sheets)


def test_a_campaigns_map_is_printed_with_no_unit_on_it():
    scenario = load(locate("sicily"))
    printed = [text(page) for page in pages(scenario)]
    assert all(area.name in printed[-1] for area in scenario.areas)
    assert not any(unit.name in page for unit in scenario.units for page in printed)
