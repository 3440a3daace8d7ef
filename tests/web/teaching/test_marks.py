from hypothesis import given, settings
from hypothesis import strategies as st

from checker.verdicts import CheckVerdict, StepVerdict, say
from web.classes.marks import MAX_KEPT, Mark, least_telling


def mark(id, status, requested, said):
    check = CheckVerdict(kind="file", verdict="fail", messages=(say("any", about=said),))
    return Mark.model_construct(
        id=id,
        status=status,
        requested=requested,
        verdict=StepVerdict(verdict="fail", checks=(check,)),
    )


def kept_of(events):
    kept = []
    for id, event in enumerate(events):
        gone = least_telling(kept)
        kept = [*(each for each in kept if each is not gone), mark(id, *event)]
    return kept


STATUSES = st.sampled_from(["fail", "pending", "unjudged", "spare", "pass"])


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(STATUSES, st.booleans(), st.integers(0, 2)), min_size=40, max_size=80))
def test_every_pass_is_kept_and_only_so_much_else(events):
    kept = kept_of(events)
    passes = [id for id, (status, *_) in enumerate(events) if status == "pass"]
    assert [each.id for each in kept if each.status == "pass"] == passes
    assert len(kept) - len(passes) <= MAX_KEPT


def test_work_that_was_asked_about_or_changed_the_message_outlasts_long_thrashing():
    typing = [("fail", False, 0)] * 50
    events = [*typing, ("fail", True, 0), *typing, ("fail", False, 1), *typing]
    assert {50, 101} <= {each.id for each in kept_of(events)}


def test_work_that_awaits_its_verdict_outlasts_work_that_has_failed():
    events = [("fail", False, 0), ("pending", False, 0), *[("fail", False, 0)] * 50]
    assert 1 in {each.id for each in kept_of(events)}
