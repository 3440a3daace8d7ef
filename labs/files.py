"""Files and prose, which a lesson writes inline or brings in from its folder."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ValidationInfo

from labs.fields import InnerPath, Part, written_as
from labs.folder import LessonFolder
from labs.templates import Values, fill_code


class File(Part):
    text: str = ""
    base64: str | None = None
    """The content of a file that is not text."""
    executable: bool = False

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        if isinstance(written, str):
            return {"text": written, "executable": written.startswith("#!")}
        return written

    @classmethod
    def of(cls, data: bytes, executable: bool = False) -> Self:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = "\0"
        if "\0" in text:
            return cls(base64=b64encode(data).decode(), executable=executable)
        return cls(text=text.replace("\r\n", "\n"), executable=executable or text.startswith("#!"))

    @property
    def data(self) -> bytes:
        return self.text.encode() if self.base64 is None else b64decode(self.base64)

    @property
    def mode(self) -> int:
        return 0o755 if self.executable else 0o644


def fill_files(files: Mapping[str, File], values: Values) -> dict[str, File]:
    """Put in each `{{ name }}`, quoted as the file's extension or first line asks."""
    filled = {}
    for path, file in files.items():
        first_line = file.text.partition("\n")[0]
        script = first_line.startswith("#!") and "sh" in first_line
        text = fill_code(file.text, "sh" if script else path.rpartition(".")[2], values)
        filled[path] = file.model_copy(update={"text": text})
    return filled


def _folder(info: ValidationInfo) -> LessonFolder:
    if not isinstance(info.context, LessonFolder):
        raise ValueError("This names a file, but the lesson has no folder. Write it inline.")
    return info.context


def _is_reference(written: Any) -> bool:
    return isinstance(written, dict) and isinstance(written.get("file"), str)


def _text(written: Any, info: ValidationInfo) -> Any:
    if _is_reference(written) and len(written) == 1:
        return _folder(info).text(written["file"])
    return written


def _script(written: Any, info: ValidationInfo) -> Any:
    if isinstance(written, list) and all(isinstance(line, str) for line in written):
        return "\n".join(written)
    return _text(written, info)


def _file(written: Any, info: ValidationInfo) -> Any:
    if not _is_reference(written):
        return written
    rest = {key: value for key, value in written.items() if key != "file"}
    return File.of(*_folder(info).read(written["file"])).model_dump() | rest


def _files(written: Any, info: ValidationInfo) -> Any:
    if not isinstance(written, str):
        return written
    return {path: File.of(*content) for path, content in _folder(info).read_all(written).items()}


Prose = Annotated[str, BeforeValidator(_text), written_as("prose")]
"""Markdown."""
Script = Annotated[str, BeforeValidator(_script), written_as("script")]
"""For bash."""
Files = Annotated[
    dict[InnerPath, Annotated[File, BeforeValidator(_file)]],
    BeforeValidator(_files),
    written_as("files"),
]
"""By path, relative to the workdir."""
