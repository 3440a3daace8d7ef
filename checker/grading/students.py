"""Whose work a submission is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Student:
    """What is not known is empty."""

    name: str = ""
    email: str = ""
    login: str = ""
    """Canvas's `SIS Login ID`, and Moodle's user name."""
    sis_id: str = ""
    """Canvas's `SIS User ID`, and Moodle's `ID number`."""
    canvas_id: str = ""
    section: str = ""
    participant: str = ""
    """The number that Moodle gives a student within one assignment."""
