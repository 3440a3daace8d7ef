from hypothesis import given
from hypothesis import strategies as st

from web.pool.demand import Demand

LESSONS = ["a", "b", "c"]


def after(visits):
    demand = Demand()
    for lesson in visits:
        demand.note(lesson)
    return demand


def test_before_any_visit_the_first_lessons_get_one_each():
    assert Demand().share(2, LESSONS) == ["a", "b"]
    assert Demand().share(2, []) == []


def test_spares_are_shared_in_proportion_to_recent_visits():
    assert sorted(after("bbbc" * 10).share(4, LESSONS)) == ["b", "b", "b", "c"]
    assert after("a" * 100 + "c" * 10).share(1, LESSONS) == ["c"]
    assert after("c" * 10 + "a").share(1, LESSONS) == ["c"]


@given(st.text("abcx", max_size=30), st.integers(0, 9))
def test_a_larger_pool_takes_no_spare_away_and_gives_none_to_a_lesson_that_is_gone(visits, size):
    shares = after(visits).share(size + 1, LESSONS)
    assert shares[:-1] == after(visits).share(size, LESSONS)
    assert len(shares) == size + 1
    assert set(shares) <= set(LESSONS)
