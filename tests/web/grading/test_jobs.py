import csv
import http.client
import io
import json

import httpx
import pytest
from junitparser import JUnitXml

from checker.grading.formats import FORMATS
from tests.serving import until
from tests.web.grading.parcels import KILLED, once, parts, work, zipped
from tests.web.student import write_lesson
from tests.web.teaching.school import Course

JOBS = "/grading-jobs"
TOPIC = """\
title: A topic
steps:
  - title: Make it
    text: Make the topic `news`.
    checks: [{cloud: {call: sns.ListTopics, expect: {"Topics[0].TopicArn": {contains: news}}}}]
"""


def send(browser, files, lesson="two-files"):
    job = browser.ask("POST", JOBS, files=parts(files), data={"lesson": lesson})
    return f"{JOBS}/{job['id']}"


def results(browser, job):
    once(browser, job, "done")
    return browser.ask("GET", f"{job}/results")["results"]


def test_a_job_gives_every_format_and_each_report_to_its_sender_alone(teacher):
    script = teacher.token()
    files = {
        "ann.zip": zipped({f"lab/{path}": text for path, text in work("one", "two").items()}),
        "=bo/main.tf": "",
        "=bo/one": "x",
        "cy.zip": b"PK and then nothing",
    }
    job = send(script, files, "sealed")
    got = results(script, job)
    assert [(each["submission"], each["score"]) for each in got] == [
        ("ann.zip", 1),
        ("=bo", 1),
        ("cy.zip", 0),
    ]
    assert "can't be read" in got[2]["message"]
    texts = {name: script.send("GET", f"{job}/results?format={name}").text for name in FORMATS}
    assert all("ann" in text and "classified" not in text for text in texts.values())
    assert [row["name"] for row in csv.DictReader(io.StringIO(texts["csv"]))][1] == "'=bo"
    assert [suite.failures for suite in JUnitXml.fromstring(texts["junit"].encode())] == [1, 1, 2]
    assert [json.loads(line)["score"] for line in texts["gradescope"].splitlines()] == [1, 1, 0]

    report = f"{job}/submissions/{script.ask('GET', f'{job}/submissions')[0]['id']}/report"
    assert "✓ One (1/1)" in script.send("GET", report).text
    assert "classified" not in script.send("GET", report).text
    assert "classified" in script.send("GET", f"{report}?reveal=true").text

    rival = teacher.colleague()
    assert rival.ask("GET", JOBS) == []
    for path in job, f"{job}/results", report:
        assert rival.refusal("GET", path)[0] == 404
    assert rival.refusal("DELETE", job)[0] == 404
    script.ask("DELETE", job)
    assert script.refusal("GET", job)[0] == 404


def test_a_killed_server_finishes_a_job_and_grades_nothing_twice(office, teacher):
    old = send(teacher, {"old.zip": b"PK"})
    office.query("UPDATE grading_jobs SET finished_at = '2001-01-01 00:00:00'")
    slow = zipped(work("two") | {"run.sh": "sleep 2"})
    job = send(teacher, {"a.zip": zipped(work("one")), "b.zip": slow, "c.zip": zipped(work())})
    assert teacher.refusal("GET", f"{job}/results")[0] == 409
    graded = "SELECT id, graded_at, result FROM submissions WHERE job_id = ? AND score IS NOT NULL"
    until(
        lambda: (
            office.query(graded, job[-16:]) and office.query("SELECT id FROM tasks WHERE claimed")
        ),
        240,
    )
    office.kill()
    before = office.query(graded, job[-16:])
    assert 0 < len(before) < 3
    office.start()
    assert [each["score"] for each in results(teacher, job)] == [1, 2, 0]
    assert set(before) < set(office.query(graded, job[-16:]))
    assert teacher.refusal("GET", old)[0] == 404


def test_a_long_batch_holds_up_no_dry_run(office, teacher):
    stuck = zipped(work() | {"run.sh": "sleep 4"})
    job = send(teacher, {f"{number}.zip": stuck for number in range(200)})
    member = Course(teacher, "two-files", hand_in=True).enrol("Ann")
    mine = f"/me{member.course.assignment}"
    run = member.ask("POST", f"{mine}/dry-runs", files=parts(work("one")))
    once(member, f"{mine}/hand-ins/{run['id']}", "graded")
    assert teacher.ask("GET", job)["done"] < 20
    teacher.ask("DELETE", job)
    assert office.query("SELECT id FROM tasks WHERE kind = 'batch'") == []


@pytest.mark.slow
def test_a_lasting_fault_is_an_error_and_no_zero(teacher):
    job = send(teacher, {"a.zip": zipped(work() | KILLED)})
    assert [(each["status"], each["score"]) for each in results(teacher, job)] == [("error", None)]
    assert teacher.ask("GET", job)["errors"] == 1


@pytest.mark.slow
def test_a_job_applies_a_configuration_however_its_lines_end(office, teacher):
    write_lesson(office.labs, "topic", TOPIC)
    text = 'resource "aws_sns_topic" "a" {\r  name = "news"\r}\r'
    (got,) = results(teacher, send(teacher, {"Zażółć.tf": text}, "topic"))
    assert (got["submission"], got["score"], got["run"]["exit_code"]) == ("Zażółć.tf", 1, 0)


def test_an_upload_that_is_wrong_or_too_large_is_refused_and_leaves_nothing(office, teacher):
    before, files = teacher.ask("GET", JOBS), parts(work())
    assert "`lesson`" in teacher.refusal("POST", JOBS, files=files)[1]
    assert teacher.refusal("POST", f"{JOBS}?lesson=nothing", files=files)[0] == 404
    assert "multipart" in teacher.refusal("POST", JOBS, {"lesson": "two-files"})[1]
    kind = {"Content-Type": "multipart/form-data; boundary=b"}
    whole = b'--b\r\nContent-Disposition: form-data; name="f"; filename="a.tf"\r\n\r\nx\r\n--b\r\n'
    for body in b"nonsense", whole + b"Content-Disp":
        status, _ = teacher.refusal("POST", f"{JOBS}?lesson=two-files", content=body, headers=kind)
        assert status == 422

    url = httpx.URL(office.url)
    connection = http.client.HTTPConnection(url.host, url.port, timeout=60)
    huge = teacher.headers | kind | {"Content-Length": str(3 * 1024**3)}
    connection.request("POST", f"/api/v1{JOBS}", headers=huge)
    with connection.getresponse() as answer:
        assert (answer.status, b"2048 MiB" in answer.read()) == (413, True)
    connection.close()
    assert teacher.ask("GET", JOBS) == before
    assert list((office.data / "incoming").iterdir()) == []
