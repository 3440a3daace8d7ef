"""Slips that leave a lesson loadable: text that YAML cuts, and misspelt matchers."""

import re
from difflib import get_close_matches
from itertools import pairwise

from labs.document import Node, Place
from labs.matchers import RULES
from labs.reading import Reading

PROSE = {"title", "summary", "introduction", "recap", "text", "hints", "success", "message"}
PROSE |= {"question", "options", "label", "messages", "commands", "concepts"}
SCRIPTS = frozenset({"run", "setup"})
CURLY = "\u2018\u2019\u201c\u201d\u201e"
SENTENCE_END = tuple(".!?…。؟")


def proofread(reading: Reading) -> None:
    for place, node in reading.root.walk():
        keys = [part for part in place if isinstance(part, str)]
        if keys[:1] in (["commands"], ["concepts"]) or keys[-2:-1] in (["options"], ["actions"]):
            # These maps' keys are the author's words, and their values prose.
            keys = keys if keys[-1] in ("run", "clear_faults") else ["text"]
        if keys and keys[-1] not in PROSE and keys[-1] not in ("answer", "says"):
            _typography(reading, place, node, keys[-1])
        if {"expect", "after", "content", "body", "stdout"} & set(keys):
            _misspelt_matcher(reading, place, node)
        elif keys and node.plain and not {"with", "files"} & set(keys):
            _cut_at_hash(reading, place, node, keys[-1])
            if keys[-1] in ("hints", "options", "messages") and isinstance(node.value, list):
                _cut_at_comma(reading, place, node.value, keys[-1])


def _typography(reading: Reading, place: Place, node: Node, key: str) -> None:
    """What a word processor or a web page puts in place of quotes, spaces and dashes."""
    if not isinstance(node.value, str):
        return
    if node.plain and node.value[0] in CURLY and node.value[-1] in CURLY:
        reading.report(place, "YAML keeps curly quotes as part of the value. Use straight ones.")
    elif key in SCRIPTS and (
        odd := re.search(rf"\xa0|(?<=[ =])[{CURLY}\u2013\u2014]\S", node.value)
    ):
        message = (
            f"The shell reads U+{ord(odd[0][0]):04X} as a letter. Type a plain quote, space or '-'."
        )
        reading.report(place, message, near=odd[0], severity="warning")


def _cut_at_hash(reading: Reading, place: Place, node: Node, key: str) -> None:
    if not (comment := re.fullmatch(r"(\s*)#(.*)", node.after)):
        return
    text = node.value if isinstance(node.value, str) else ""
    # A comment that is meant stands apart, or follows a finished sentence.
    meant = comment[2][:1] in ("", " ") and (len(comment[1]) > 1 or text.endswith(SENTENCE_END))
    in_quotes = text.count('"') % 2 or text.count("'") % 2
    if (key in PROSE and not meant) or (key in SCRIPTS and in_quotes and not meant):
        reading.report(
            place,
            f"YAML cuts this text at '#', and drops '#{comment[2][:40]}'. Put the text in quotes. "
            "If that is a comment, put two spaces before the '#' and one after.",
            near=node.source.rpartition("\n")[2],
        )


def _cut_at_comma(reading: Reading, place: Place, items: list[Node], key: str) -> None:
    for first, second in pairwise(items):
        left, right = first.value, second.value
        if not (first.plain and second.plain and isinstance(left, str) and isinstance(right, str)):
            continue
        runs_on = right.endswith(SENTENCE_END) or (left[0].isupper() and not right[0].isupper())
        # An option is as likely to be a number, a mark or a name as to be prose.
        runs_on &= key == "hints" or re.match(r"[^\W\d_]+([ .!?]|$)", right) is not None
        if runs_on and " " in left + right and not left.endswith(SENTENCE_END):
            reading.report(
                place,
                f"YAML cuts this text at the comma, into '{left}' and '{right}', because it is "
                "inside [ ]. Put each item in quotes, or on a line that starts with '- '.",
            )
            return


def _misspelt_matcher(reading: Reading, place: Place, node: Node) -> None:
    if not isinstance(node.value, dict) or len(node.value) != 1:
        return
    [key] = node.value
    if key in RULES or {"expect", "after", "equals"} & set(place[-1:]) or place[-2] == "after":
        return
    if near := get_close_matches(key, RULES, n=1, cutoff=0.8):
        reading.report(
            place,
            f"'{key}' is not a matcher. Did you mean '{near[0]}'? "
            "If the value really is a map with this key, put it under 'equals'.",
        )
