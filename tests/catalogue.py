"""`make messages`: brings the catalogues up to date with the source, and compiles them."""

import io
import sys
import tomllib
from functools import cache, partial
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from quartermaster.device.files import built_in_words
from quartermaster.device.files.scenarios import built_in
from quartermaster.device.i18n.language import LANGUAGES, LOCALE_DIR
from quartermaster.rules.refusal import Reason
from tests.shared import ROOT

TRANSLATED = [code for code in LANGUAGES if code != "en"]
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def po_path(code):
    return LOCALE_DIR / code / "LC_MESSAGES" / "quartermaster.po"


def mo_path(code):
    return po_path(code).with_suffix(".mo")


def read(code):
    with po_path(code).open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text):
    """Babel holds one string, or a tuple of them for a message with a plural."""
    return [text] if isinstance(text, str) else list(text)


@cache
def source_messages():
    """Every message under device/, each refusal and the built-in scenarios' words."""
    found = Catalog()

    def add(place, text):
        return found.add(text, locations=[place], context=built_in_words.CONTEXT).id

    for file in sorted(Path(ROOT, "device").rglob("*.py")):
        place = (file.relative_to(ROOT).as_posix(), None)
        for _line, text, _comments, context in extract_from_file("python", file, KEYWORDS):
            found.add(text, locations=[place], context=context)
    for reason in Reason:
        found.add(reason.value, locations=[("rules/refusal.py", None)])
    for file in built_in().values():
        place = (f"device/scenarios/{file.name}", None)
        built_in_words.reword(tomllib.loads(file.read_text(encoding="utf-8")), partial(add, place))
    return [message for message in found if message.id]


def updated(old):
    """The source's messages under the old header, translated where the English is the same."""
    new = Catalog(locale=old.locale, header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for message in source_messages():
        known = old.get(message.id, message.context)
        if known is None or known.fuzzy or forms(known.id) != forms(message.id):
            known = Message(message.id, ("",) * new.num_plurals if message.pluralizable else "")
        added = new.add(
            message.id,
            known.string,
            message.locations,
            user_comments=known.user_comments,
            context=message.context,
        )
        added.flags.discard("python-format")  # Babel's guess at any per cent sign
    return new


def untranslated(catalogue):
    return [m for m in catalogue if m.id and not all(form.strip() for form in forms(m.string))]


def compiled(catalogue):
    file = io.BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def save(code, catalogue):
    file = io.BytesIO()
    write_po(file, catalogue, width=100, include_lineno=False)
    po_path(code).write_bytes(file.getvalue().rstrip() + b"\n")
    mo_path(code).write_bytes(compiled(read(code)))


def main():
    complete = True
    for code in TRANSLATED:
        catalogue = updated(read(code))
        save(code, catalogue)
        missing = untranslated(catalogue)
        print(f"{code}: {len(catalogue) - len(missing)} of {len(catalogue)} translated")
        for message in missing:
            print(f"  {message.locations[0][0]}: {forms(message.id)[0]}")
            complete = False
    return 0 if complete else 1


if __name__ == "__main__":
    sys.exit(main())
