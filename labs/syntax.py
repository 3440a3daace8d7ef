"""Words PyYAML's errors for an author."""

import re

import yaml

QUOTE = "Put the text in quotes, or write '|' and start it on the next line."
NO_BREAK_SPACE = "This line is laid out with a no-break space. Use plain spaces."
INDENT = "Line it up with the lines that it belongs with, and quote text that holds ': '."


def explain(error: yaml.YAMLError, content: bytes) -> tuple[int | None, str]:
    """The line, and the cause with its fix."""
    if isinstance(error, yaml.reader.ReaderError):
        line = content.count(b"\n", 0, error.position) + 1
        if error.encoding != "unicode" or error.character == 0:
            return line, "The file is not UTF-8 text. Save it with the encoding UTF-8."
        return line, f"The file holds the control character U+{error.character:04X}. Remove it."
    if not isinstance(error, yaml.MarkedYAMLError) or not (mark := error.problem_mark):
        return None, f"This is not valid YAML: {error}."
    problem, context = error.problem or "", error.context or ""
    lines = (mark.buffer or "").splitlines()
    opened = error.context_mark.line if error.context_mark else mark.line
    for number in range(max(min(opened, mark.line - 1), 0), min(mark.line + 1, len(lines))):
        if re.match(r" *-? *[\xa0\u2000-\u200b\u202f\u3000]|[ \w-]+:\xa0", lines[number]):
            return number + 1, NO_BREAK_SPACE
    if lines[mark.line :] and lines[mark.line].startswith("```"):
        return mark.line + 1, "A Markdown fence is not YAML. Remove it, or indent it under its '|'."
    if "'\\t'" in problem:
        return mark.line + 1, "YAML does not allow a tab here. Use spaces."
    if "quoted scalar" in context and "escape" not in problem:
        return opened + 1, "A quote opens here and is never closed. Close it."
    if "escape" in problem:
        return mark.line + 1, "In double quotes a backslash starts an escape. Use single quotes."
    if "mapping values" in problem:
        cause = "YAML reads a ': ' on this line as the start of a map."
        return mark.line + 1, f"{cause} {QUOTE} If it is a key, check its indentation."
    if "cannot start any token" in problem or "alias" in context or "anchor" in context:
        char = (mark.buffer or " ")[(error.context_mark or mark).pointer or 0]
        return mark.line + 1, f"In YAML, text can't start with '{char}'. {QUOTE}"
    if "flow" in context:
        return opened + 1, (
            f"The list or map in brackets is not valid YAML: {problem}. "
            "Close each bracket, and quote text that holds any of [ ] { } , ? :"
        )
    line = opened if "simple key" in context else mark.line
    return line + 1, f"This is not valid YAML: {problem}. {INDENT}"
