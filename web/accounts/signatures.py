"""Secrets that can be shown again, though the store holds only a salt and a hash of each."""

import hmac
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Signer:
    key: str = field(repr=False)
    """The installation's secret, which is not in the store."""

    def secret(
        self, kind: Literal["join", "member", "browser", "nonce", "login"], salt: str
    ) -> str:
        digest = hmac.digest(self.key.encode(), f"teaching {kind} {salt}".encode(), "sha256")
        # A join link is short enough to be copied from a slide.
        return digest.hex()[:20] if kind == "join" else f"{kind}_{digest.hex()[:48]}"
