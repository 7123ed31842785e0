"""Makes army lists, and reads them."""

import io
import zipfile

import openpyxl
import pytest

from quartermaster.device import armies
from quartermaster.device.errors import UserError


def read(data, **columns):
    return armies.read([(data.encode() if isinstance(data, str) else data, "list.csv")], columns)


def refusal(data):
    with pytest.raises(UserError) as caught:
        read(data)
    return str(caught.value)


def facts(forces):
    return [(u.name, u.side, u.motorised, u.experience) for u in forces.units]


def notes(holder):
    if isinstance(holder, armies.Forces):
        return " ".join(armies.notices(holder))
    return " ".join(guess.text for guess in holder.guesses)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
