"""Brings the gettext catalogues into step with the code: .venv/bin/python -m scripts.messages

A new text gets an empty translation, which shows as English, and a text that is gone is removed.
"""

from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from checker.catalogue import CATALOGUE
from web.languages import LANGUAGES, LOCALES

ROOT = Path(__file__).resolve().parent.parent
FRONTEND = ROOT / "web/frontend"
KEYWORDS = {"t": None, "_": None, "N_": None, "plural": (1, 2)}

Text = str | tuple[str, ...]
"""A pair is a singular and a plural."""


def texts_in(path: Path) -> list[Text]:
    method = "python" if path.suffix == ".py" else "javascript"
    options = {"jsx": True, "template_string": False, "parse_template_string": True}
    return [found[1] for found in extract_from_file(method, path, KEYWORDS, options=options)]


def sources() -> dict[Path, list[Path]]:
    """For each folder of catalogues, the files whose texts it translates."""
    server = [*(ROOT / "checker").rglob("*.py"), *(ROOT / "web").rglob("*.py")]
    return {
        LOCALES: sorted(path for path in server if FRONTEND not in path.parents),
        FRONTEND / "locales": sorted((FRONTEND / "src").rglob("*.ts*")),
    }


def catalogues() -> Iterator[tuple[Path, Catalog]]:
    """Each catalogue as it should be: the code's texts, with the translations that it has."""
    for folder, files in sources().items():
        found = [(text, path) for path in files for text in texts_in(path)]
        if folder == LOCALES:
            found += [(text, ROOT / "checker/catalogue.py") for text in CATALOGUE.values()]
        for language in LANGUAGES[1:]:
            with (path := folder / f"{language}.po").open("rb") as file:
                catalogue = read_po(file)
            template = Catalog(creation_date=catalogue.creation_date)
            for text, source in found:
                template.add(text, locations=[(str(source.relative_to(ROOT)), 0)])
            catalogue.update(template, no_fuzzy_matching=True)
            yield path, catalogue


def main() -> None:
    for path, catalogue in catalogues():
        with path.open("wb") as file:
            write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        missing = sum(not all(_forms(each.string)) for each in catalogue if each.id)
        print(f"{path.relative_to(ROOT)}: {len(catalogue)} texts, {missing} to translate")


def _forms(translation: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [translation or ""] if isinstance(translation, str | None) else list(translation)


if __name__ == "__main__":
    main()
