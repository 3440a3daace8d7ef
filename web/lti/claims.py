"""What a launch's token says, as far as planlab reads it."""

import re
from typing import Annotated, Any, Final, Literal

from pydantic import Field, JsonValue, StringConstraints

from web.lti.platforms import Endpoint
from web.store.rows import Record

SCORE_SCOPE: Final = "https://purl.imsglobal.org/spec/lti-ags/scope/score"

_LTI = "https://purl.imsglobal.org/spec/lti/claim/"
_ROLES = r"http://purl\.imsglobal\.org/vocab/lis/v2/"
_TEACHES = re.compile(rf"({_ROLES}membership[#/])?(Instructor|ContentDeveloper|Administrator)\b")
_LEARNS = re.compile(rf"({_ROLES}membership[#/])?Learner\b")
_ADMINISTERS = re.compile(rf"{_ROLES}(institution|system)/person#Administrator")

Id = Annotated[str, StringConstraints(min_length=1, max_length=255)]


class Titled(Record):
    id: Id
    title: str | None = None


class Gradebook(Record):
    scope: list[str] = []
    lineitem: Endpoint | Literal[""] | None = None


class Picking(Record):
    deep_link_return_url: Endpoint
    data: JsonValue = None


class Claims(Record):
    iss: str
    aud: str | list[str]
    azp: str | None = None
    sub: Id
    nonce: str
    iat: float
    nbf: float = 0
    name: str | None = None
    given_name: str | None = None
    family_name: str | None = None
    kind: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = Field(
        alias=f"{_LTI}message_type"
    )
    deployment_id: Id = Field(alias=f"{_LTI}deployment_id")
    target: str | None = Field(None, alias=f"{_LTI}target_link_uri")
    roles: list[str] = Field(alias=f"{_LTI}roles")
    course: Titled = Field(alias=f"{_LTI}context")
    resource: Titled | None = Field(None, alias=f"{_LTI}resource_link")
    # PHP writes an empty map as a list.
    custom: dict[str, Any] | tuple[()] | None = Field(None, alias=f"{_LTI}custom")
    gradebook: Gradebook | None = Field(
        None, alias="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
    )
    settings: Picking | None = Field(
        None, alias="https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
    )

    @property
    def picking(self) -> Picking | None:
        return self.settings if self.kind == "LtiDeepLinkingRequest" else None

    @property
    def role(self) -> Literal["staff", "learner"] | None:
        """A role in the course comes first: an institution's admin may be a learner in this one."""
        if any(map(_TEACHES.match, self.roles)):
            return "staff"
        if any(map(_LEARNS.match, self.roles)):
            return "learner"
        return "staff" if any(map(_ADMINISTERS.match, self.roles)) else None

    @property
    def full_name(self) -> str:
        """A platform may be set to keep names to itself."""
        parts = f"{self.given_name or ''} {self.family_name or ''}"
        return line(self.name) or line(parts) or line(self.sub)

    @property
    def line_item(self) -> str | None:
        """Where this link's scores go, if the platform takes any."""
        if self.gradebook and SCORE_SCOPE in self.gradebook.scope:
            return self.gradebook.lineitem or None
        return None

    def parameter(self, name: str) -> object:
        return dict(self.custom or {}).get(name)


def line(text: str | None) -> str:
    """A name or a title, fit to be stored."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text or "").strip()[:200]
