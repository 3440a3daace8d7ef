"""Submissions against a roster."""

import pytest

from checker.grading.matching import Matches, completed, match
from checker.grading.students import Student

ROSTER = [
    Student("Zoë van Première", "one@example.org", "one", "S1"),
    Student("Second, Student", canvas_id="102"),
    Student("Same Name", "a@example.org"),
    Student("Same Name", "b@example.org"),
]


@pytest.mark.parametrize(
    ("author", "place"),
    [
        (Student("vanpremierezoe", canvas_id="101"), 0),
        (Student("Premiere Zoe van", participant="31"), 0),
        (Student("s1", login="s1"), 0),
        (Student("renamed", canvas_id="102"), 1),
        (Student("secondstudent", canvas_id="999"), None),
        (Student("Same Name", participant="32"), None),
        (Student(email="B@example.org"), 3),
        (Student(), None),
    ],
)
def test_only_a_sure_match_is_made(author, place):
    assert match([author], ROSTER).places == [place]


def test_who_is_missing_and_who_came_twice_is_told():
    authors = [Student(login="one"), Student(email="one@example.org"), Student(canvas_id="102")]
    assert match(authors, ROSTER) == Matches([0, 0, 1], missing=[2, 3], twice=[0])


def test_the_downloads_own_numbers_win_over_an_older_worksheets():
    listed = Student("One", "one@example.org", participant="7")
    assert completed(listed, Student("one", participant="31")) == Student(
        "One", "one@example.org", participant="31"
    )
