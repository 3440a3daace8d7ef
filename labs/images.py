"""Reads an image that prose shows. Nothing but an image can be brought in this way."""

import re
from base64 import b64encode

from labs import limits
from labs.attachments import Image
from labs.folder import LessonFolder

_JPEG = "image/jpeg", rb"\xff\xd8\xff"
_FORMATS = {
    ".png": ("image/png", rb"\x89PNG\r\n\x1a\n"),
    ".jpg": _JPEG,
    ".jpeg": _JPEG,
    ".gif": ("image/gif", rb"GIF8[79]a"),
    ".webp": ("image/webp", rb"RIFF.{4}WEBP"),
    ".svg": ("image/svg+xml", rb"(?:\xef\xbb\xbf)?\s*(?=<).*http://www\.w3\.org/2000/svg"),
}


def read_image(files: LessonFolder, path: str) -> Image:
    """Raises ValueError."""
    # The suffix is that of the file itself, and not of a link to it.
    if (suffix := files.locate(path).suffix.lower()) not in _FORMATS:
        raise ValueError(f"'{path}' is not an image. Use one of: {', '.join(_FORMATS)}.")
    media_type, start = _FORMATS[suffix]
    data = files.read(path)[0]
    if len(data) > limits.IMAGE_BYTES:
        raise ValueError(
            f"'{path}' is past the limit of {limits.IMAGE_BYTES >> 20} MiB. Shrink it."
        )
    if not re.match(start, data, re.DOTALL):
        fix = 'Give <svg> its xmlns="http://www.w3.org/2000/svg".' if suffix == ".svg" else ""
        raise ValueError(f"'{path}' is not a {suffix} image. {fix or 'Export it again.'}")
    return Image(media_type=media_type, base64=b64encode(data).decode())
