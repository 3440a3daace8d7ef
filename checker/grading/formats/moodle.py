"""A CSV that Moodle takes both as a grade import and as an assignment's grading worksheet."""

from checker.grading.formats.sheet import UNKNOWN, Format, Row, line


class Moodle(Format):
    def head(self) -> str:
        who = "Identifier", "Full name", "Email address", "Username", "ID number"
        return line(*who, "Grade", "Maximum Grade", "Last modified (grade)")

    def row(self, row: Row) -> str:
        who, score = row.student, row.result.score
        if score is None:  # an empty cell would erase the grade that the student has
            return ""
        identifier = who.participant and f"Participant {who.participant}"
        names = identifier, who.name, who.email, who.login, who.sis_id
        return line(*names, score, self.sheet.max_score, "")

    def obstacle(self, row: Row) -> str:
        who = row.student
        return "" if who.participant or who.email or who.login or who.sis_id else UNKNOWN
