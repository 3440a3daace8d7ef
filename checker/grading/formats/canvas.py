"""The CSV that Canvas's gradebook imports."""

from checker.grading.formats.sheet import UNKNOWN, Format, Row, line


class Canvas(Format):
    def head(self) -> str:
        names = line("Student", "ID", "SIS User ID", "SIS Login ID", "Section", self.sheet.title)
        return names + line("Points Possible", "", "", "", "", self.sheet.max_score)

    def row(self, row: Row) -> str:
        who, score = row.student, row.result.score
        if score is None:  # an empty cell would erase the grade that the student has
            return ""
        return line(who.name, who.canvas_id, who.sis_id, who.login or who.email, who.section, score)

    def obstacle(self, row: Row) -> str:
        who = row.student
        return "" if who.canvas_id or who.sis_id or who.login or who.email else UNKNOWN
