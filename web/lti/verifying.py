"""Whether a launch's token is the platform's, for this server, and for this login."""

import hmac
import time
from typing import Any

from pydantic import ValidationError
from pylti1p3.exception import LtiException, LtiKeyException
from pylti1p3.message_launch import MessageLaunch
from pylti1p3.registration import Registration, TKeySet

from web.errors import NotAllowed
from web.languages import _
from web.lti.claims import Claims, line
from web.lti.connections import Session
from web.lti.platforms import Platform, origin

SKEW = 60
"""Seconds by which a platform's clock may be ahead."""
KEYS_KEPT = 3600


class _Token(MessageLaunch[Any, Any, Any, Any]):
    """The library's checks of a token, without its sessions and cookies."""

    def __init__(self, text: str, session: Session) -> None:
        super().__init__(
            None, None, session_service=False, cookie_service=False, requests_session=session
        )
        self._text = text
        self.set_auto_validation(False)
        # The library allows no skew, so the times that could lie ahead are compared in `_mismatch`.
        self.set_jwt_verify_options(
            {"require": ["exp"], "verify_aud": False, "verify_iat": False, "verify_nbf": False}
        )

    def _get_request_param(self, key: str) -> str:
        return self._text

    def signed_by(self, keys: TKeySet) -> Claims:
        self._registration = Registration().set_key_set(keys)
        self.validate_jwt_format()
        if self._jwt["header"].get("alg") != "RS256":
            raise LtiException("It is not signed with RS256")
        self.validate_jwt_signature().validate_message()
        return Claims.model_validate(self.get_launch_data())


class Verifier:
    def __init__(self) -> None:
        self._keys: dict[str, tuple[float, TKeySet]] = {}

    def verify(self, platform: Platform, token: str, nonce: str) -> Claims:
        """Blocks. Raises NotAllowed."""
        try:
            with Session(platform) as session:
                claims = self._read(_Token(token, session), platform.keys_url)
        except ValidationError as error:
            first = error.errors()[0]
            raise _refusal(f"{first['loc'][0]}: {first['msg']}") from None
        except LtiException as error:
            raise _refusal(str(error)) from None
        except (AttributeError, KeyError, TypeError):  # The library takes JSON's shape on trust.
            raise _refusal(_("The token or the platform's key set is malformed.")) from None
        if name := _mismatch(platform, claims, nonce):
            raise _refusal(_("The claim {name} is not what was expected.", name=name))
        if claims.deployment_id not in platform.deployments:
            raise _refusal(_("The deployment {id} is not registered.", id=claims.deployment_id))
        return claims

    def _read(self, token: _Token, url: str) -> Claims:
        expiry, keys = self._keys.get(url, (0, None))
        if keys and time.monotonic() < expiry:
            try:
                return token.signed_by(keys)
            except LtiKeyException:
                pass  # The platform may have a new key.
        keys = token.fetch_public_key(url)
        if not keys["keys"]:
            raise LtiKeyException("The platform's key set is empty")
        self._keys[url] = (time.monotonic() + KEYS_KEPT, keys)
        return token.signed_by(keys)


def _mismatch(platform: Platform, claims: Claims, nonce: str) -> str | None:
    audience = [claims.aud] if isinstance(claims.aud, str) else claims.aud
    target = claims.target or (platform.address if claims.picking else "")
    holds = {
        "iss": claims.iss == platform.issuer,
        "aud": platform.client_id in audience,
        "azp": claims.azp == platform.client_id or (not claims.azp and len(audience) == 1),
        "nonce": hmac.compare_digest(claims.nonce.encode(), nonce.encode()),
        "iat": claims.iat <= time.time() + SKEW,
        "nbf": claims.nbf <= time.time() + SKEW,
        "target_link_uri": f"{target}/".lower().startswith(f"{platform.address}/".lower()),
        # Only a platform on this machine may have scores posted to this machine.
        "lineitem": not claims.line_item
        or origin(claims.line_item).startswith("https")
        or origin(claims.line_item) == origin(platform.token_url),
    }
    return next((name for name, held in holds.items() if not held), None)


def _refusal(reason: str) -> NotAllowed:
    return NotAllowed(
        _(
            "The platform's launch was refused. If that happens again, tell whoever runs this"
            " server why: {reason}",
            reason=line(reason),
        )
    )
