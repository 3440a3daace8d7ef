"""Registering a platform, and who a launch lets in."""

import time
from urllib.parse import parse_qsl, urlsplit

import jwt
import pytest

from tests.web.lti.journeys import Learner, LinkedCourse, log_in, post, refusal, ticket
from tests.web.lti.platform import LTI, ROLE, Visit, new_key
from tests.web.student import request
from tests.web.teaching.school import Browser, Course
from web.errors import NotFound
from web.lti.launches import LOGIN_SECONDS, State


@pytest.fixture(scope="module")
def course(admin, platform):
    return LinkedCourse(admin, platform)


def test_the_private_key_stays_in_the_data_folder(server):
    (key,) = request(server, "GET", "/lti/keys").json()["keys"]
    assert key.keys() == {"kty", "kid", "n", "e", "alg", "use"}
    assert (server.data / "lti-key.pem").stat().st_mode & 0o777 == 0o600


def test_a_registration_needs_safe_addresses_and_is_made_once(admin, platform):
    assert admin.refusal("POST", "/lti/platforms", platform.details)[0] == 409
    for url in ("http://lms.example.org/auth", "javascript:alert(1)", "https://a;b/", "lms"):
        status, detail = admin.refusal(
            "POST", "/lti/platforms", platform.details | {"auth_url": url}
        )
        assert (status, "https://" in detail) == (422, True)
    other = platform.details | {"issuer": "https://lms.example.org"}
    path = f"/lti/platforms/{admin.ask('POST', '/lti/platforms', other)['id']}"
    assert admin.ask("PUT", path, other | {"deployments": [" 7 "]})["deployments"] == ["7"]
    admin.ask("DELETE", path)
    assert len(admin.ask("GET", "/lti/platforms")) == 1


def test_a_login_leads_only_to_the_registered_platform(server, platform):
    form = {"iss": platform.url, "login_hint": "a", "target_link_uri": "https://example.org/"}
    sent = request(server, "POST", "/lti/login", data=form, headers={"Origin": platform.url})
    assert sent.headers["location"].startswith(f"{platform.url}/auth?")
    query = dict(parse_qsl(urlsplit(sent.headers["location"]).query))
    assert query["redirect_uri"] == f"{server.url}/lti/launch"
    unknown = request(server, "GET", "/lti/login", params=form | {"iss": "<b>"})
    assert "issuer '<b>'" in refusal(unknown)
    assert "<b>" not in unknown.text
    assert "no valid login_hint" in refusal(request(server, "GET", "/lti/login?iss=a"))


def test_only_the_routes_for_platforms_may_be_framed_or_posted_to_from_afar(server, platform):
    form, framed = {"iss": platform.url, "login_hint": "a"}, {"Sec-Fetch-Dest": "iframe"}
    page = request(server, "GET", "/lti/login", params=form, headers=framed)
    assert "Open in a new window" in page.text
    assert "frame-ancestors" not in page.headers["content-security-policy"]
    app = request(server, "GET", "/launch")
    assert "frame-ancestors 'none'" in app.headers["content-security-policy"]
    afar = {"Origin": platform.url}
    assert Browser(server).refusal("POST", "/lti/enter", {"secret": "a"}, headers=afar)[0] == 403


def test_a_deep_link_has_a_line_item_and_echoes_the_platforms_data(course, platform):
    assert course.link["lineItem"]["scoreMaximum"] == 3.5
    assert (course.link["title"], course.link["type"]) == ("Homework", "ltiResourceLink")
    said = jwt.decode(course.reply, options={"verify_signature": False})
    assert (said["iss"], said["aud"]) == ("planlab", platform.url)
    assert said["https://purl.imsglobal.org/spec/lti-dl/claim/data"] == {"course": course.context}


def test_a_learner_is_known_by_subject_and_never_by_name_or_address(course):
    listed = course.enrol("Ada", email="ada@example.org")
    first = course.learner("ada", email="ada@example.org")
    assert first.launch["assignment_id"] == course.assignment_id
    assert first.ask("GET", f"/me{course.path}")["name"] == "Ada"
    namesake = course.learner("other", name="Ada", email="ada@example.org")
    assert len({listed.id, first.id, namesake.id}) == 3
    assert course.learner("ada", name="Renamed").id == first.id
    course.teacher.ask("PATCH", f"{course.path}/members/{first.id}", {"dropped": True})
    again = ticket(first, course.platform, first.visit)
    assert "dropped" in first.refusal("POST", "/lti/enter", again)[1]


def test_a_launch_works_once_and_in_the_browser_that_began_it(server, platform, course):
    browser = Browser(server)
    form = platform.authorize(log_in(browser, platform, course.visit("once")))
    secret = {"secret": post(server, platform, form).headers["location"].partition("#")[2]}
    assert "used up" in refusal(post(server, platform, form))
    fresh = platform.authorize(log_in(browser, platform, course.visit("once")))
    assert "nonce" in refusal(post(server, platform, form | {"state": fresh["state"]}))
    assert Browser(server).refusal("POST", "/lti/enter", secret)[0] == 403
    browser.ask("POST", "/lti/enter", secret)
    assert browser.refusal("POST", "/lti/enter", secret)[0] == 404


def test_a_state_grows_old():
    with pytest.raises(NotFound, match="too old"):
        State.returned(f"{'0' * 16}-{int(time.time()) - LOGIN_SECONDS - 1}-{'0' * 32}")


def test_every_claim_is_checked(server, platform, course):
    form = platform.authorize(log_in(Browser(server), platform, course.visit("checked")))
    good = jwt.decode(form["id_token"], options={"verify_signature": False})
    header = jwt.get_unverified_header(form["id_token"])
    key = jwt.get_algorithm_by_name("RS256").prepare_key(
        platform.get_registration().get_platform_private_key()
    )

    def sent(changes, key=key, **other):
        claims = {name: value for name, value in (good | changes).items() if value is not None}
        token = jwt.encode(claims, key, headers=header | other)
        return post(server, platform, form | {"id_token": token})

    now = int(time.time())
    for changes, cause in [
        ({"iss": "https://lms.example.org"}, "claim iss"),
        ({"aud": "another"}, "claim aud"),
        ({"aud": ["planlab", "another"], "azp": None}, "claim azp"),
        ({"azp": "another"}, "claim azp"),
        ({"exp": now - 1}, "expired"),
        ({"exp": None}, "exp"),
        ({"iat": now + 3600}, "claim iat"),
        ({"nbf": now + 3600}, "claim nbf"),
        ({"nonce": "é"}, "claim nonce"),
        ({"sub": None}, "sub"),
        ({f"{LTI}deployment_id": "2"}, "deployment 2 is not registered"),
        ({f"{LTI}version": "1.1"}, "version"),
        ({f"{LTI}message_type": "Other"}, "message type"),
        ({f"{LTI}target_link_uri": f"{server.url}0/lti/launch"}, "target_link_uri"),
        ({f"{LTI}context": None}, "context"),
        ({f"{LTI}resource_link": []}, "malformed"),
        ({f"{LTI}roles": [f"{ROLE}Mentor"]}, "Your role"),
    ]:
        assert cause in refusal(sent(changes)), changes
    assert "Signature verification failed" in refusal(sent({}, new_key()[0]))
    assert "RS256" in refusal(sent({}, "s" * 32, alg="HS256"))
    assert "3 parts" in refusal(post(server, platform, form | {"id_token": "text"}))
    assert sent({"iat": now + 30, f"{LTI}custom": []}).status_code == 303


def test_a_platform_may_change_its_key(course, platform):
    platform.use_key(*new_key())
    assert course.learner("later").launch["class_id"] == course.id


def test_a_launch_makes_nobody_an_instructor(server, admin, platform, course):
    stranger = Browser(server)
    secret = ticket(stranger, platform, course.visit("colleague", "Instructor"))
    assert stranger.ask("POST", "/lti/enter", secret)["role"] == "staff"
    assert stranger.ask("GET", "/me/classes") == []
    assert stranger.refusal("GET", course.path)[0] == 401
    rival = admin.colleague()
    own = Course(rival, "homework")
    secret = ticket(rival, platform, course.visit("rival", "Instructor"))
    assert rival.refusal("POST", f"{course.assignment}/lti", secret)[0] == 404
    assert "another class" in rival.refusal("PUT", f"{own.path}/lti", secret)[1]
    as_learner = ticket(rival, platform, Visit("unlinked", "rival", link=course.link))
    assert rival.refusal("PUT", f"{own.path}/lti", as_learner)[0] == 403
    assert "not set up" in rival.refusal("POST", "/lti/enter", as_learner)[1]
    picking = platform.authorize(log_in(stranger, platform, Visit(course.context, "learner")))
    assert "Your role" in refusal(post(server, platform, picking))


def test_a_copied_or_handmade_link_leads_to_an_assignment_of_its_own_class(admin, platform, course):
    copy = LinkedCourse(admin, platform)
    copied = Learner(copy, Visit(copy.context, "ada", link=course.link))
    assert copied.launch["assignment_id"] == copy.assignment_id
    plain = {"id": "handmade"}
    assert Learner(copy, Visit(copy.context, "ada", link=plain)).launch["assignment_id"] is None
    secret = ticket(admin, platform, Visit(copy.context, "teacher", "Instructor", plain))
    assert admin.ask("POST", f"{copy.assignment}/lti", secret) == {"return_path": None}
    assert Learner(copy, Visit(copy.context, "ada", link=plain)).launch == copied.launch
    admin.ask("DELETE", f"{copy.path}/lti")
    assert copy.status() is None
    admin.ask("PUT", f"{copy.path}/lti", secret)
    assert copy.learner("ada").id == copied.id
    admin.ask("DELETE", copy.path)
