"""A provider's death is told from a student's error, in checks and in grading alike."""

import pytest

from checker.grading.results import Run
from checker.grading.running import crashed


@pytest.mark.parametrize(
    ("error", "ours"),
    [
        ("Plugin did not respond\n│ \n│ The plugin encountered an error.", True),
        ("Request cancelled\n│ \n│ The ApplyResourceChange request was cancelled.", True),
        ("Failed to load plugin schemas\n│ \n│ timeout while waiting for\n│ plugin to start", True),
        ('Invalid value\n│ \n│   on main.tf line 1:\n│    1: a = "signal: killed"', False),
    ],
)
def test_a_run_is_tried_again_only_after_a_crash(error, ours):
    assert crashed(Run(exit_code=1, output=f"Creating...\n╷\n│ Error: {error}\n╵\n")) is ours
