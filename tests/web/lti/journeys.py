"""A browser's way from a platform into planlab, request by request."""

import html
import itertools
import re

from tests.web.lti.platform import Visit
from tests.web.student import request
from tests.web.teaching.school import Attempt, Browser, Course, secret_of

_numbers = itertools.count()


def log_in(browser, platform, visit):
    """Where planlab sends the browser."""
    url = platform.login_url(visit).removeprefix(browser.server.url)
    response = request(browser.server, "GET", url)
    browser.cookies |= dict(response.cookies)
    return response.headers["location"]


def post(server, platform, form):
    cross_site = {"Origin": platform.url, "Sec-Fetch-Site": "cross-site"}
    return request(server, "POST", "/lti/launch", data=form, headers=cross_site)


def ticket(browser, platform, visit):
    response = post(browser.server, platform, platform.authorize(log_in(browser, platform, visit)))
    assert response.status_code == 303, response.text
    return {"secret": secret_of(response.headers["location"])}


def refusal(response):
    assert response.status_code == 400, response.text
    return html.unescape(re.search('role="alert">(.*?)<', response.text)[1])


class LinkedCourse(Course):
    """A class, and a course with a link to its assignment."""

    def __init__(self, teacher, platform, lesson="homework", **rules):
        super().__init__(teacher, lesson, **rules)
        self.server, self.platform = teacher.server, platform
        self.context = f"course{next(_numbers)}"
        picking = ticket(teacher, platform, Visit(self.context, "teacher", "Instructor"))
        path = teacher.ask("POST", f"{self.assignment}/lti", picking)["return_path"]
        self.reply = re.search('name="JWT" value="(.*?)"', request(self.server, "GET", path).text)[
            1
        ]
        self.link = platform.add_link({"JWT": self.reply})

    def visit(self, user, role="Learner", **claims):
        return Visit(self.context, user, role, self.link, claims)

    def learner(self, user, **claims):
        return Learner(self, self.visit(user, **claims))

    def status(self):
        return self.teacher.ask("GET", f"{self.path}/lti")

    def override(self, learner, score):
        path = f"{self.assignment}/scores/{learner.id}/overrides"
        self.teacher.ask("POST", path, {"score": score, "reason": "Agreed."})


class Learner(Browser):
    def __init__(self, course, visit):
        super().__init__(course.server)
        self.course, self.visit = course, visit
        self.launch = self.ask("POST", "/lti/enter", ticket(self, course.platform, visit))
        known = "SELECT member_id FROM lti_learners WHERE class_id = ? AND subject = ?"
        ((self.id,),) = self.server.query(known, self.launch["class_id"], visit.user)

    def start(self):
        attempt = Attempt(self, self.ask("POST", f"/me{self.course.assignment}/attempts"))
        attempt.reach("ready")
        return attempt

    def grades(self):
        return self.course.platform.grades(self.visit.link, self.visit.user)

    def scores(self):
        return [each["scoreGiven"] for each in self.grades()]
