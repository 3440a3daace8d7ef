"""The whole lessons that the author's guide prints, by id."""

import re
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs/authors.md").read_text()
EXAMPLES = dict(re.findall(r"^```yaml\n# ([\w-]+)/lesson\.yaml\n(.*?)^```$", GUIDE, re.M | re.S))
assert len(EXAMPLES) == GUIDE.count("\nsteps:"), "Start each example with # name/lesson.yaml"
