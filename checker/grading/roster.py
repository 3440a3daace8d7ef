"""A class list, from a CSV as Canvas, Moodle or a spreadsheet saves it."""

import csv
import io
import itertools
import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import asdict

from checker.grading.students import Student
from checker.verdicts import Message, say

MAX_STUDENTS = 5000
MAX_BYTES = 4 * 1024**2
MAX_CELL = 200
_HEADER_WITHIN = 20
_END = "\uffff"
"""A last line, which an unclosed quote swallows with all the others."""

_HEADINGS = {
    "name": "name|full name|student|student name|display name|sortable name|фио|студент|полное имя"
    "|imię i nazwisko|nazwisko i imię|الاسم|الاسم الكامل",
    "first": "first name|first|given name|forename|имя|imię|الاسم الأول",
    "last": "last name|last|surname|family name|фамилия|nazwisko|الاسم الأخير|اسم العائلة",
    "email": "email|email address|mail|student email|адрес электронной почты|почта|adres email"
    "|البريد الإلكتروني|عنوان البريد الإلكتروني",
    "login": "sis login id|login id|login|user name|логин|nazwa użytkownika|اسم المستخدم",
    "sis_id": "sis user id|sis id|student sis id|id number|student number|индивидуальный номер"
    "|numer id|numer indeksu",
    "id": "id|student id",
    "section": "section|section name|group|groups|группа|группы|grupa|grupy|المجموعة",
    "participant": "identifier",
}
_IDENTIFIERS = ("canvas_id", "sis_id", "email", "login")

Line = tuple[int, list[str]]


class BadRoster(Exception):
    def __init__(self, id: str, /, **values: str | int) -> None:
        self.message: Message = say(f"roster.{id}", **values)
        super().__init__(self.message.word())


def name_key(name: str) -> str:
    """Equal for a name's spellings in another order, case or accentuation."""
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(each for each in decomposed if unicodedata.category(each) not in ("Mn", "Cf"))
    return " ".join(sorted(re.findall(r"\w+", bare)))


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())


_FIELDS = {_heading(each): key for key, names in _HEADINGS.items() for each in names.split("|")}


def read_roster(data: bytes) -> list[Student]:
    """In the file's order. Raises BadRoster."""
    if len(data) > MAX_BYTES:
        raise BadRoster("large", size=MAX_BYTES // 1024**2)
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise BadRoster("encoding") from None
    columns, lines = _table(unicodedata.normalize("NFC", text))
    students: list[Student] = []
    seen: dict[tuple[str, str], tuple[int, Student]] = {}
    for number, cells in lines:
        if not (student := _student(number, columns, cells)):
            continue
        keys = [(key, value.casefold()) for key in _IDENTIFIERS if (value := getattr(student, key))]
        if clash := next((key for key in keys or [("", student.name)] if key in seen), None):
            line, other = seen[clash]
            # An LMS lists a student once for each of their sections.
            if keys and asdict(student) | {"section": other.section} == asdict(other):
                continue
            raise BadRoster("twice", line=number, other=line, value=clash[1])
        seen |= dict.fromkeys(keys or [("", student.name)], (number, student))
        students.append(student)
        if len(students) > MAX_STUDENTS:
            raise BadRoster("many", limit=MAX_STUDENTS)
    if not students:
        raise BadRoster("empty")
    return students


def _table(text: str) -> tuple[list[str], Iterator[Line]]:
    """The field of each column, and the lines below. The header is the row that names most."""
    found = [
        (len({*columns} - {""}), -number, delimiter == ",", delimiter, columns)
        for delimiter in ",;\t|"
        for number, cells in itertools.islice(_lines(text, delimiter, False), _HEADER_WITHIN)
        if {"name", "last", "email"} & {*(columns := _columns(cells))}
    ]
    if not found:
        raise BadRoster("header")
    _, above, _, delimiter, columns = max(found)
    return columns, (line for line in _lines(text, delimiter, True) if line[0] > -above)


def _columns(cells: list[str]) -> list[str]:
    headings = [*map(_heading, cells)]
    fields = [_FIELDS.get(heading, "") for heading in headings]
    canvas = any(heading.startswith(("sis", "studentsis")) for heading in headings)
    meant = {"id": "canvas_id" if canvas else "" if "sis_id" in fields else "sis_id"}
    if "last" in fields and "first" not in fields:
        meant["name"] = "first"
    return [meant.get(field, field) for field in fields]


def _lines(text: str, delimiter: str, strict: bool) -> Iterator[Line]:
    source = io.StringIO(f"{text}\n{_END}", newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    begins = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise csv.Error
            if any(cleaned := [*map(_clean, cells)]):
                yield begins, cleaned
            begins = reader.line_num + 1
    except csv.Error:
        if strict:
            raise BadRoster("quote", line=begins) from None


def _clean(cell: str) -> str:
    return " ".join(re.sub(r"[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]", "", cell).split())


def _student(line: int, columns: list[str], cells: list[str]) -> Student | None:
    if any(cells[len(columns) :]):
        raise BadRoster("cells", line=line)
    given = {key: cell for key, cell in [*zip(columns, cells, strict=False)][::-1] if key and cell}
    if not given or _columns(cells) == columns or _is_filler(given):
        return None
    parts = " ".join(filter(None, (given.pop("first", ""), given.pop("last", ""))))
    given["name"] = given.get("name") or parts or given.get("email") or given.get("login", "")
    given["participant"] = re.sub(r"\D", "", given.get("participant", ""))
    if not given["name"]:
        raise BadRoster("nameless", line=line)
    if max(map(len, given.values())) > MAX_CELL:
        raise BadRoster("long", line=line, limit=MAX_CELL)
    if "email" in given and not re.fullmatch(r"[^@\s]+@[^@\s]+", given["email"]):
        raise BadRoster("email", line=line, value=given["email"])
    for key in "sis_id", "canvas_id":
        id = given[key] = re.sub(r"^(\d+)[.,]0$", r"\1", given.get(key, ""))
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", id, re.IGNORECASE):
            raise BadRoster("rounded", line=line, value=id)
    return Student(**given)


def _is_filler(given: dict[str, str]) -> bool:
    """Canvas's row of points and the student of its Student View, or a spreadsheet's last row."""
    name = name_key(" ".join(given.get(key, "") for key in ("name", "first", "last")))
    viewer = re.fullmatch(r"[0-9a-f]{40}", given.get("login", ""))
    if name in ("", "total", "average") and not given.keys() & {"email", "login", "section"}:
        return bool(name) or not given.keys() & {*_IDENTIFIERS}
    return name == "points possible" or (name == "student test" and bool(viewer))
