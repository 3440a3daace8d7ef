import io
import tarfile
import zipfile

import pytest

from tests.web.grading.parcels import once, parts, zipped
from tests.web.teaching.school import Browser, Course

LESSON = """\
title: My own
visibility: class
sandbox: {providers: [random], localstack: none}
files: starter
steps:
  - {title: One, text: {file: one.md}, checks: [{file: one}], solution: touch one}
"""
FILES = {"lesson.yaml": LESSON, "one.md": "Write `one`.", "starter/terraform.tfstate": "{}"}
BARE = LESSON.replace("files: starter\n", "").replace("{file: one.md}", "Write.")


def folder(name, files):
    return parts({"any.zip": zipped({f"{name}/{path}": text for path, text in files.items()})})


def test_an_uploaded_lesson_is_tested_and_is_its_instructors_alone(office, teacher):
    author, rival = teacher.colleague(), teacher.colleague()
    id = author.ask("POST", "/uploads", files=folder("two-files", FILES))["id"]
    path = f"/uploads/{id}"
    assert {case["status"] for case in once(author, path, "accepted")["cases"]} == {"passed"}
    assert author.ask("GET", "/lessons/two-files")["title"] == "Two files"
    assert id in [each["id"] for each in author.ask("GET", "/lessons")]
    assert author.refusal("POST", "/uploads", files=folder("two-files", FILES))[0] == 409
    for other in rival, Browser(office):
        assert id not in [each["id"] for each in other.ask("GET", "/lessons")]
        assert other.refusal("POST", "/attempts", {"lesson": id})[0] == 404
    for method, rest in ("GET", ""), ("PUT", ""), ("DELETE", ""), ("GET", "/archive"):
        assert rival.refusal(method, path + rest)[0] == 404
    course = Course(author, id)
    assert course.enrol("Ann").ask("GET", f"/lessons/{id}")["title"] == "My own"

    author.ask("PUT", path, files=parts({"lesson.yaml": BARE.replace("touch one", "touch uno")}))
    assert "failed" in {case["status"] for case in once(author, path, "rejected")["cases"]}
    assert not author.ask("GET", course.assignment)["outdated"]
    kept = zipfile.ZipFile(io.BytesIO(author.send("GET", f"{path}/archive").content))
    assert {name: kept.read(f"two-files/{name}").decode() for name in FILES} == FILES

    author.ask("PUT", path, files=parts({"lesson (1).yaml": BARE.replace("My own", "Mended")}))
    once(author, path, "accepted")
    assert author.ask("POST", f"{course.assignment}/mend")["title"] == "Mended"
    author.ask("DELETE", path)
    assert author.refusal("GET", f"/lessons/{id}")[0] == 404
    assert author.ask("GET", course.assignment)["title"] == "Mended"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("checks:", "cheks:", "Did you mean 'checks'"),
        ("Write.", "{file: ../outside.md}", "leads out of the lesson's folder"),
        ("localstack: none", "memory: 2GiB", "1024 MiB"),
        ("localstack: none", "docker: true", "Docker"),
    ],
)
def test_a_lesson_that_is_invalid_or_asks_too_much_is_not_offered(teacher, old, new, said):
    made = teacher.ask("POST", "/uploads", files=parts({"lesson.yaml": BARE.replace(old, new)}))
    assert (made["state"], made["offered"]) == ("rejected", False)
    errors = [each for each in made["problems"] if each["severity"] == "error"]
    assert any(each["file"] == "lesson.yaml" and said in each["message"] for each in errors)
    assert teacher.refusal("GET", f"/lessons/{made['id']}")[0] == 404


def test_an_archive_must_hold_one_lesson_and_nothing_from_outside_it(teacher, tmp_path):
    (outside := tmp_path / "outside.md").write_text("Not the instructor's.")
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        link = tarfile.TarInfo("one.md")
        link.type, link.linkname = tarfile.SYMTYPE, str(outside)
        archive.addfile(link)
    for content, said in [
        (buffer.getvalue(), "`one.md` is a link that leaves"),
        (zipped({"../lesson.yaml": BARE}), "not a plain path"),
        (zipped({"a/lesson.yaml": BARE, "b/lesson.yaml": BARE}), "one lesson"),
        (zipped({"notes.txt": ""}), "one lesson"),
    ]:
        assert said in teacher.refusal("POST", "/uploads", files=parts({"a.zip": content}))[1]
