import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checker.grading.roster import MAX_STUDENTS, BadRoster, name_key, read_roster
from checker.grading.students import Student

CANVAS = f"""\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (481),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Ng, Zoë",17,007,zng,A,9.00,90.00
"Student, Test",99,,{"0a" * 20},A,,
"""
MOODLE = """\
"First name","Last name","ID number",Institution,"Email address",Groups
Zoë,Ng,007,,zoe@example.org,A
"""
ZOE = Student(name="Zoë Ng", email="zoe@example.org", sis_id="007", section="A")


def read(text):
    return read_roster(text.encode())


def test_canvas_gives_its_students_without_its_other_rows():
    assert read(CANVAS) == [
        Student(name="Ng, Zoë", login="zng", sis_id="007", canvas_id="17", section="A")
    ]


@pytest.mark.parametrize(
    "data",
    [
        MOODLE.encode(),
        MOODLE.replace("\n", "\r\n").encode("utf-8-sig"),
        MOODLE.replace("\n", "\r").encode(),
        MOODLE.replace("007,", '007.0,"An address,\non two, lines"').encode(),
        f"{MOODLE}Total,,7,,,\n---\n".encode(),
        MOODLE.replace(",", "\t").encode("utf-16"),
        f"sep=;\n{MOODLE.replace(',', ';')};;;;;\n".encode(),
        f"Autumn term,,\nName,Cloud 101\n\n{MOODLE}\n{MOODLE}".encode(),
        " NAME , E-mail,Student ID, Group,\n Zoe\u0308\xa0 Ng , zoe@example.org ,007,A,".encode(),
        "Имя;Фамилия;Индивидуальный номер;Почта;Группы\nZoë;Ng;007;zoe@example.org;A".encode(),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(data):
    assert read_roster(data) == [ZOE]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no row of headings"),
        (b"Ann,ann@example.org\n", "no row of headings"),
        (b"Name,Email\n,\n", "no students"),
        (MOODLE.encode("cp1252"), "CSV UTF-8"),
        (b"Name\nNg, Zoe\n", "Line 2 has more cells"),
        (b'Name,ID\n"Ann,1\nBob,2\n', "Line 2 has a quotation mark"),
        (b'Name\n"Ann\nBob\n', "Line 2 has a quotation mark"),
        (b"Name,Email\nAnn,a@x\n\nBob,A@x\n", "Lines 2 and 4"),
        (b"Name\nAnn\nAnn\n", "Lines 2 and 3"),
        (b"Name,Email\nAnn,ann\n", "not an e-mail address"),
        (b"Name,ID\nAnn,1.23457E+11\n", "rounded"),
        (b"Name,ID\n,7\n", "no name"),
        (b"Name\n" + b"x" * 201, "more than 200"),
        pytest.param(
            b"Name\n" + b"".join(b"%d\n" % n for n in range(MAX_STUDENTS + 1)), "at most", id="many"
        ),
    ],
)
def test_a_doubtful_roster_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadRoster, match=cause):
        read_roster(data)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.text("aЖłع,;|\"'", min_size=1, max_size=8), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_any_names_come_back_as_they_were_written(names, delimiter):
    rows = [(name, f"{number}@example.org") for number, name in enumerate(names)]
    csv.writer(saved := io.StringIO(), delimiter=delimiter).writerows([("Name", "Email"), *rows])
    assert [(each.name, each.email) for each in read(saved.getvalue())] == rows


def test_a_name_is_known_in_any_order_but_is_not_another():
    assert name_key("NG, Zoë") == name_key("Zoe Ng") != name_key("Zoe Ngo")
