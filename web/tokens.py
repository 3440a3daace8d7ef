"""The secrets that open attempts. Only their hashes are stored."""

import hashlib
import re
import secrets


def new_token() -> str:
    """Opens one attempt."""
    return f"attempt_{secrets.token_hex(24)}"


def visitor_token(cookie: str | None) -> str:
    """Opens every attempt of one browser: the token in its cookie, or else a new one."""
    if cookie and re.fullmatch(r"visitor_[0-9a-f]{48}", cookie):
        return cookie
    return f"visitor_{secrets.token_hex(24)}"


def hashed(token: str) -> str:
    # Tokens are long and random, so a slow, salted hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
