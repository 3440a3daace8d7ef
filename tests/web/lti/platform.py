"""A learning platform on loopback. `lti1p3platform` writes and verifies its messages."""

import contextlib
import json
import threading
from dataclasses import dataclass, field
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership#"


@dataclass
class Visit:
    """Someone's click in a course: on a link, or with none to add one."""

    course: str
    user: str
    role: str = "Learner"
    link: dict | None = None
    claims: dict = field(default_factory=dict)
    """Laid over those that the library writes."""


def new_key():
    key = JWK.generate(kty="RSA", size=2048)
    return key.export_to_pem(private_key=True, password=None).decode(), key.export_to_pem().decode()


class Platform(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, url, tool):
        self.url, self.down = url, False
        self.visits, self.links, self.scores = [], [], []
        self._registration = (
            Registration()
            .set_iss(url)
            .set_client_id("planlab")
            .set_deployment_id("1")
            .set_oidc_login_url(tool["login_url"])
            .set_launch_url(tool["launch_url"])
            .set_deeplink_launch_url(tool["launch_url"])
            .set_tool_key_set_url(tool["keys_url"])
        )
        self.use_key(*new_key())

    def get_registration_by_params(self):
        return self._registration

    def use_key(self, private, public):
        self._registration.set_platform_private_key(private).set_platform_public_key(public)

    @property
    def details(self):
        """As an admin enters them in planlab."""
        urls = {f"{name}_url": f"{self.url}/{name}" for name in ("auth", "token", "keys")}
        names = {"name": "Example LMS", "issuer": self.url, "client_id": "planlab"}
        return names | urls | {"deployments": ["1"]}

    def login_url(self, visit):
        self.visits.append(visit)
        login = _Login(None, self)
        login.set_lti_message_hint(str(len(self.visits) - 1))
        return login.initiate_login(visit.user)

    def authorize(self, url, **claims):
        """The form that the browser is to post to the tool."""
        query = dict(parse_qsl(urlsplit(url).query))
        visit = self.visits[int(query["lti_message_hint"])]
        launch = _Launch(_Request({"get_data": query}), self)
        launch.set_user_data(visit.user, [ROLE + visit.role], visit.user.title())
        launch.set_launch_context_claim(visit.course, context_title="Cloud 101")
        if link := visit.link:
            launch.set_resource_link_claim(link["id"], title=link.get("title"))
            launch.set_custom_parameters_claim(link.get("custom", {}))
            launch.set_ags(f"{self.url}/items", f"{self.url}/items/{link['id']}?type=1")
        else:
            launch.set_dl(f"{self.url}/linked", extra_data={"course": visit.course})
        launch.set_extra_claims(visit.claims | claims)
        return launch.lti_launch()

    def add_link(self, form):
        (item,) = self.validate_deeplinking_resp(form)
        self.links.append(item | {"id": f"link{len(self.links)}"})
        return self.links[-1]

    def grades(self, link, user):
        return [score for id, score in self.scores if (id, score["userId"]) == (link["id"], user)]

    def answer(self, method, url, headers, body):
        form = dict(parse_qsl(body))
        match urlsplit(url).path.split("/")[1:]:
            case ["keys"]:
                return 200, self.get_jwks()
            case ["token"]:
                return 200, self.get_access_token(form)
            case ["course"]:
                login = escape(self.login_url(self.visits[-1]))
                return 200, f'<iframe src="{login}" width="900" height="500"></iframe>'
            case ["auth"]:
                said = self.authorize(url)
                return 200, (
                    f'<form method="post" action="{said["launch_url"]}">'
                    f'<input name="state" value="{said["state"]}">'
                    f'<input name="id_token" value="{said["id_token"]}"></form>'
                    "<script>document.forms[0].submit()</script>"
                )
            case ["linked"]:
                return 200, f"Added {escape(self.add_link(form)['title'])}"
            case ["items", _, "scores"] if self.down:
                return 503, "Down for maintenance"
            case ["items", id, "scores"]:
                assert headers["Content-Type"] == "application/vnd.ims.lis.v1.score+json"
                assert urlsplit(url).query == "type=1"
                request = _Request({"method": method, "headers": headers, "json": json.loads(body)})
                service = _Gradebook(request, self, f"{self.url}/items")
                return service.handle_resp(service.handle_update_score, line_item_id=id).code, ""
        return 200, ""


class _Request(Request):
    def build_metadata(self, request):
        return request


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class _Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class _Gradebook(AssignmentsGradesService):
    find_lineitems = find_lineitem = get_results = None
    create_lineitem = update_lineitem = delete_lineitem = None

    def update_score(self, line_item_id, score):
        self.platform_config.scores.append((line_item_id, score))
        return UpdateScoreStatus.SUCCESS


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        status, content = self.server.platform.answer(self.command, self.path, self.headers, body)
        is_page = isinstance(content, str)
        data = (content if is_page else json.dumps(content)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def running(tool):
    """At `localhost`, which to a browser is another site than planlab's 127.0.0.1."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.platform = Platform(url=f"http://localhost:{server.server_port}", tool=tool)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.platform
        finally:
            server.shutdown()
