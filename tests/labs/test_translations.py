import pytest

from labs.editions import Edition, best_language
from labs.loader import load_lesson, read_lesson
from labs.model import Lesson
from tests.labs.writing import write

LESSON = """\
title: A lesson
steps:
  - id: first
    title: First
    text: |
      Run it.
      ```sh run
      # Lists the files.
      ls
      ```
    hints: [One, Two]
    success: It is {{ name }}.
    checks:
      - output: {remember: {name: name}}
        message: Apply it.
      - quiz: {question: Which one, options: [Red, Blue], answer: Red}
"""
POLISH = """\
title: Lekcja
steps:
  - id: first
    title: Pierwszy
    text: |
      Uruchom.
      ```sh run
      # Wypisuje pliki.
      ls
      ```
    hints: [Jeden, Dwa]
    success: To {{ name }}.
    messages: Zastosuj.
    quizzes:
      - question: Który?
        options: {Blue: Niebieski, Red: Czerwony}
"""


def reading_of(tmp_path, translation, name="lesson.pl.yaml"):
    return read_lesson(write(tmp_path, LESSON, files={name: translation}))


def in_polish(lesson, original):
    return Edition(lesson, ["pl"]).passage(original, lesson.steps[0])


@pytest.mark.parametrize("name", ["lesson.pl.yaml", "lesson.PL.yml", "lesson.pl_PL.yaml"])
def test_a_translation_gives_every_text_and_changes_no_check(tmp_path, name):
    reading = reading_of(tmp_path, "\ufeff" + POLISH.replace("\n", "\r\n"), name)
    assert reading.slips == []
    lesson = Lesson.model_validate_json(reading.lesson.model_dump_json())
    texts = [in_polish(lesson, text).text for text in ("Red", "Blue", "Two", "Apply it.")]
    assert texts == ["Czerwony", "Niebieski", "Dwa", "Zastosuj."]
    plain = load_lesson(write(tmp_path / "other", LESSON))
    assert lesson.steps == plain.steps
    assert plain.digest != lesson.digest == reading.lesson.digest


@pytest.mark.parametrize(
    ("written", "instead", "line", "says", "original"),
    [
        ("id: first", "id: frist", 3, "no step 'frist'. Did you mean 'first'?", "First"),
        ("[Jeden, Dwa]", "[Jeden]", 11, "has 1 here, and 2", "One"),
        ("Blue: Niebieski, ", "", 16, "has 1 here, and 2", "Red"),
        ("Blue:", "Green:", 16, "no 'Green' among these options", "Red"),
        ("To {{ name }}", "To", 12, "original has '{{ name }}'", "It is {{ name }}."),
        ("Zastosuj.", "A {{ nazwa }}", 13, "no '{{ nazwa }}'", "Apply it."),
        ("      ls", "      ls -l", 8, "'run' or 'file=' differ", None),
        ("sh run", "sh", 5, "'run' or 'file=' differ", None),
        ("messages: Zastosuj.", "checks: [validate]", 13, "Unknown key 'checks'", "First"),
        ("  options:", "  answer: Blue\n        options:", 16, "Unknown key 'answer'", "First"),
        ("Lekcja", "[", 3, "", "First"),
    ],
)
def test_a_part_that_disagrees_is_an_error_and_is_shown_in_the_original(
    tmp_path, written, instead, line, says, original
):
    reading = reading_of(tmp_path, POLISH.replace(written, instead))
    [error] = [slip for slip in reading.slips if slip.severity == "error"]
    assert error.file.name == "lesson.pl.yaml"
    assert not says or (error.line, says in error.message) == (line, True)
    assert reading.problems == []
    original = original or reading.lesson.steps[0].text
    assert in_polish(reading.lesson, original) == (original, "en")


def test_a_part_that_is_left_out_is_a_warning(tmp_path):
    [slip] = reading_of(tmp_path, POLISH.replace("    messages: Zastosuj.\n", "")).slips
    assert (slip.severity, "'messages' is not translated" in slip.message) == ("warning", True)


def test_text_that_yaml_cuts_is_an_error(tmp_path):
    [slip] = reading_of(tmp_path, POLISH.replace("Pierwszy", "Krok #1")).slips
    assert "cuts this text at '#'" in slip.message


@pytest.mark.parametrize(
    ("name", "says"), [("lesson.polish.yaml", "not a language"), ("lesson.en.yaml", "itself is in")]
)
def test_a_misnamed_translation_is_explained(tmp_path, name, says):
    [slip] = reading_of(tmp_path, POLISH, name).slips
    assert says in slip.message


@pytest.mark.parametrize(
    ("preferred", "best"),
    [(["de", "ru-ru", "en"], "ru"), (["pt-br"], "pt-BR"), (["pt-pt"], "pt"), (["de"], "en")],
)
def test_a_reader_gets_the_first_of_their_languages_on_offer(preferred, best):
    assert best_language(["en", "pt-BR", "pt", "ru"], preferred) == best
