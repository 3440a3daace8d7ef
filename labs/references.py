"""Follows what prose refers to, gathering its images and articles, and noting what is amiss."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote, urlsplit

from labs import asides, markdown
from labs.attachments import Article, Image
from labs.errors import Problem, suggestion
from labs.fields import Language, Part, inside_workdir
from labs.folder import CATALOG, LessonFolder, translation_files
from labs.images import read_image
from labs.reading import Reading

ARTICLES = "articles"
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)---[ \t]*\n", re.DOTALL)
_TITLE = re.compile(r"\s*# +(\S.*)\n?")


class _FrontMatter(Part):
    language: Language = "en"
    model_written: bool = False


def shared_shelves(folder: Path, alone: bool = False) -> list[Path]:
    """The folders of articles that the lesson in `folder` shares with others, nearest first."""
    above = [] if alone else folder.resolve().parents[:2]
    return list(dict.fromkeys(top / ARTICLES for top in (*above, CATALOG.resolve())))


class References:
    """Those of one folder's prose. Its own articles come before those on the `shared` shelves."""

    def __init__(self, folder: Path, files: LessonFolder, shared: Sequence[Path]) -> None:
        self.images: dict[str, Image] = {}
        self.problems: list[Problem] = []
        """Those within articles."""
        self._folder, self._files = folder, files
        shelves = [(folder, files, ARTICLES), *((path, LessonFolder(path), "") for path in shared)]
        self._shelved = {
            file.stem: (top, reader, posixpath.join(under, file.name))
            for top, reader, under in reversed(shelves)
            for file in sorted((top / under).glob("*.md"))
            if "." not in file.stem
        }
        self._wanted: list[str] = []

    def follow(self, text: str) -> Iterator[tuple[str, str]]:
        """Each problem of some prose, with the text that it is near."""
        return self._follow(text, self._files, "", self.images)

    def articles(self, *others: str) -> dict[str, tuple[Article, ...]]:
        """Those linked to so far, `others`, and what they link to. Each original comes first."""
        self._wanted += (id for id in others if id in self._shelved)
        articles = {}
        for id in self._wanted:
            if id not in articles:
                top, files, path = self._shelved[id]
                original = self._article(top, files, path, None)
                translations = (
                    self._article(top, files, str(file.relative_to(top)), language)
                    for language, file in translation_files(top / path, self.problems).items()
                )
                articles[id] = (original, *filter(None, translations)) if original else ()
        return {id: versions for id, versions in articles.items() if versions}

    def _article(
        self, top: Path, files: LessonFolder, path: str, language: str | None
    ) -> Article | None:
        try:
            if files.locate(path).suffix != ".md":
                raise ValueError("This is a link to a file that is not Markdown. Remove it.")
            text = files.text(path)
        except ValueError as error:
            self.problems.append(Problem(top / path, None, str(error)))
            return None
        about, start = _FrontMatter(), 0
        if front := _FRONT_MATTER.match(text):
            reading, start = Reading(top, path), front.end()
            about = reading.parse(_FrontMatter, files, f"\n{front[1]}".encode()) or about
            self.problems += reading.problems
        if not (title := _TITLE.match(text, start)):
            message = "The article has no title. Start it with a line like '# Plan symbols'."
            self.problems.append(Problem(top / path, 1, message))
            return None
        body, images = text[title.end() :], dict[str, Image]()
        for message, near in self._follow(body, files, posixpath.dirname(path), images):
            line = 1 + text.count("\n", 0, max(text.find(near), 0))
            self.problems.append(Problem(top / path, line, message))
        return Article(
            language=language or about.language,
            model_written=about.model_written,
            title=title[1].strip(),
            text=body,
            images=images,
        )

    def _follow(
        self, text: str, files: LessonFolder, under: str, images: dict[str, Image]
    ) -> Iterator[tuple[str, str]]:
        contents = markdown.contents(text)
        yield from _markup(contents)
        for link in contents.links:
            try:
                self._link(link)
            except ValueError as error:
                yield f"Broken link: {error}", unquote(link)
        for path in contents.images:
            try:
                if urlsplit(path).scheme or path.startswith("//"):
                    raise ValueError("The page loads nothing from elsewhere. Copy the file in.")
                images[path] = images.get(path) or read_image(files, posixpath.join(under, path))
            except ValueError as error:
                yield f"Broken image: {error}", path

    def _link(self, link: str) -> None:
        written, url = unquote(link), urlsplit(link)
        if url.scheme == markdown.ARTICLE:
            if (id := written.partition(":")[2]) not in self._shelved:
                fix = suggestion(id, sorted(self._shelved))
                raise ValueError(f"There is no {ARTICLES}/{id}.md. {fix}")
            self._wanted.append(id)
        elif url.scheme == "mailto" or link.startswith("#") or "{{" in written:
            return
        elif url.scheme or url.netloc or not url.path:
            if url.scheme not in ("http", "https") or not url.hostname:
                raise ValueError(f"'{written}' is no web address. Start it with https://.")
        else:
            raise ValueError(
                f"Students can't open '{written}', because the lesson's folder is not served. "
                f"Link to a web address, or to {ARTICLES}/NAME.md as (article:NAME)."
            )


def _markup(contents: markdown.Contents) -> Iterator[tuple[str, str]]:
    for kind in contents.asides:
        if kind.upper() not in asides.KINDS:
            yield f"There is no aside '{kind}'. {suggestion(kind, asides.KINDS)}", f"[!{kind}]"
    for fence in contents.fences:
        for word in fence.unknown:
            yield f"A code block takes 'run' or 'file=PATH', and not '{word}'. Mend it.", word
        if fence.file is not None:
            try:
                inside_workdir(fence.file)
            except ValueError as error:
                yield str(error), f"file={fence.file}"
