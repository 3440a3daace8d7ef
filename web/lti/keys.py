"""The key with which this server signs for platforms. It is made when it is first needed."""

import threading
from dataclasses import dataclass, field
from pathlib import Path

from jwcrypto.jwk import JWK
from pylti1p3.registration import Registration

from web.lti.platforms import Platform


@dataclass(frozen=True)
class Pair:
    public: str
    private: str = field(repr=False)


class Key:
    """Every method may block."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._pair: Pair | None = None

    def pair(self) -> Pair:
        with self._lock:
            if not self._pair:
                self._path.touch(mode=0o600)
                if not self._path.read_bytes():
                    made = JWK.generate(kty="RSA", size=2048)
                    self._path.write_bytes(made.export_to_pem(private_key=True, password=None))
                private = self._path.read_bytes()
                self._pair = Pair(JWK.from_pem(private).export_to_pem().decode(), private.decode())
            return self._pair

    def key_set(self) -> dict[str, object]:
        return {"keys": [Registration.get_jwk(self.pair().public)]}

    def registration(self, platform: Platform) -> Registration:
        """`platform` and this key, as the library takes them."""
        return (
            Registration()
            .set_issuer(platform.issuer)
            .set_client_id(platform.client_id)
            .set_auth_token_url(platform.token_url)
            .set_auth_audience(platform.audience)
            .set_tool_private_key(self.pair().private)
            .set_tool_public_key(self.pair().public)
        )
