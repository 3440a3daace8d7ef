"""Requests to a platform: its keys, access tokens and scores. All of them block."""

import time
from typing import Any

import requests
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector

from web.lti.claims import SCORE_SCOPE, line
from web.lti.platforms import Platform

TIMEOUT = 15


class Session(requests.Session):
    """The library sets no time limit, and would follow a redirect anywhere."""

    def __init__(self, platform: Platform) -> None:
        super().__init__()
        self.headers["User-Agent"] = "planlab"
        self.max_redirects = 0
        # An operator's proxy has no way to this machine's loopback.
        self.trust_env = platform.token_url.lower().startswith("https")

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        return super().send(request, **options | {"timeout": TIMEOUT})


class Gradebook(ServiceConnector):
    """One platform's, for one thread at a time."""

    def __init__(self, platform: Platform, registration: Registration) -> None:
        super().__init__(registration, Session(platform))
        self.platform = platform
        self._token, self._expiry = "", 0.0

    def post(self, line_item: str, grade: Grade) -> str | None:
        """Why the score was not taken, if it was not."""
        service = AssignmentsGradesService(self, {"scope": [SCORE_SCOPE], "lineitem": line_item})
        try:
            service.put_grade(grade)
        except requests.JSONDecodeError:
            pass  # It said yes, in words of its own.
        except LtiServiceException as error:
            answer = error.response
            if answer.status_code == 401:
                self._token = ""
            return line(f"{answer.status_code} {answer.url.partition('?')[0]} {answer.text[:400]}")
        except (requests.RequestException, KeyError, TypeError, ValueError) as error:
            return line(f"{type(error).__name__}: {error}")
        return None

    def close(self) -> None:
        self._requests_session.close()

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self._token if time.monotonic() < self._expiry else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self._token, self._expiry = access_token, time.monotonic() + float(expires_in) - 60
