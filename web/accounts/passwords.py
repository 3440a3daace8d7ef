"""Argon2, on a thread of its own, so that a burst of sign-ins takes one core and 64 MiB at most."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

_HASHER = PasswordHasher(parallelism=1)
_THREAD = ThreadPoolExecutor(1, "passwords")


async def hash_password(password: str) -> str:
    return await asyncio.wrap_future(_THREAD.submit(_HASHER.hash, _bytes(password)))


async def is_right(password: str, stored: str | None) -> bool:
    """Takes as long when there is no such account."""
    if stored is None:
        await hash_password(password)
        return False
    try:
        return await asyncio.wrap_future(_THREAD.submit(_HASHER.verify, stored, _bytes(password)))
    except VerificationError:
        return False


def _bytes(password: str) -> bytes:
    # Keyboards differ in how they compose an accented letter.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
