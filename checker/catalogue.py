"""Every sentence that the checker says, in English. A pair is a singular and a plural."""

CATALOGUE: dict[str, str | tuple[str, str]] = {
    "hidden.pass": "A hidden check passed.",
    "hidden.fail": "A hidden check failed.",
    "hidden.busy": "A hidden check is waiting for your command to end.",
    "hidden.error": "A hidden check could not be run. This is not your mistake.",
}
