"""Example files, and importing them through the services."""

import io
import zipfile
from pathlib import Path

import openpyxl
from odf import opendocument, table, text

from exchange.uploads import importing
from leagues.access import Actor
from leagues.models import League
from leagues.services.leagues import found_league
from tests.support.world import account
from warbands.models import CampaignRules

DATA = Path(__file__).parent / "data"


def sample(name):
    return (DATA / name).read_bytes()


def zipped(**members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in members.items():
            archive.writestr(name, part)
    return content.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def ods(rows, repeated=1):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Sheet")
    for row in rows:
        sheet.addElement(line := table.TableRow(numberrowsrepeated=repeated))
        for value in row:
            line.addElement(cell := table.TableCell(valuetype="string", numbercolumnsrepeated=repeated))
            cell.addElement(text.P(text=value))
    book.spreadsheet.addElement(sheet)
    book.save(content := io.BytesIO())
    return content.getvalue()


def campaign(name="Empty campaign"):
    return found_league(account("boss"), League(name=name, game_key="mordheim"), [CampaignRules()])


def attempt(boss, content, *answers, name="file.csv"):
    """`content` is bytes, text or a sample's name. An answer is some words of a question, and of its option."""
    if isinstance(content, str):
        content = content.encode() if "\n" in content else sample(content)
    boss = Actor.of(boss.user, League.objects.get(pk=boss.league.pk))
    upload = importing.receive(boss, name, content)
    for asked, picked in answers:
        asking = reversed(importing.preview(boss, upload).review.questions.values())
        question = next(question for question in asking if asked in question.prompt)
        value = next(value for value, label in question.options if picked in str(label))
        importing.answer(boss, upload, {question.key: value})
    return importing.confirm(boss, upload)


def bring(boss, content, *answers, **options):
    run = attempt(boss, content, *answers, **options)
    assert (list(run.review.problems), [question.prompt for question in run.review.unanswered]) == ([], [])
    return run
