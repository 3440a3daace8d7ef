"""The signed answer that gives a platform a link to an assignment, and a gradebook column."""

from typing import cast

from pylti1p3.deep_link import DeepLink, TDeepLinkData
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.lineitem import LineItem

from labs.model import Lesson
from web.classes import scores
from web.classes.records import Assignment
from web.lti.claims import Claims
from web.lti.keys import Key
from web.lti.platforms import LAUNCH, Platform


def reply(
    key: Key, platform: Platform, claims: Claims, assignment: Assignment, lesson: Lesson, title: str
) -> str:
    """Blocks."""
    assert claims.picking
    named = {"planlab_assignment": assignment.id, "planlab_lesson": assignment.lesson_id}
    link = DeepLinkResource().set_title(title).set_url(platform.address + LAUNCH)
    link.set_custom_params(named)
    if points := scores.max_score(lesson, assignment.hand_in):
        column = LineItem().set_label(title).set_score_maximum(points)
        link.set_lineitem(column.set_resource_id(assignment.id))
    settings = cast(TDeepLinkData, claims.picking.model_dump())
    answer = DeepLink(key.registration(platform), claims.deployment_id, settings)
    message = answer.get_message_jwt([link])
    message["aud"] = platform.issuer
    said = {name: value for name, value in message.items() if value is not None}
    return str(answer.encode_jwt(said))  # type: ignore[no-untyped-call]
