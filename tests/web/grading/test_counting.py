from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from web.classes.counting import HandedIn, counted

DUE = datetime(2030, 1, 1, tzinfo=UTC)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.tuples(st.integers(-3, 3), st.booleans()), min_size=1), st.randoms())
def test_a_late_hand_in_never_takes_the_place_of_one_in_time(sent, random):
    own = [
        HandedIn(id, DUE + timedelta(seconds=seconds), vouched)
        for id, (seconds, vouched) in enumerate(sorted(sent))
    ]
    timely = [each for each in own if each.vouched or each.received_at <= DUE]
    shuffled = random.sample(own, len(own))
    assert counted(shuffled, DUE) == (timely or own)[-1]
    assert counted(shuffled, None) == own[-1]
