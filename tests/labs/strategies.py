"""Hypothesis strategies and settings for the lesson format."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
awkward = st.lists(
    st.sampled_from([*"ab \"'`$\\{}()[]<>*#;&|%!?.=~\n\té", "${", "$(", "%{", "{{ v }}", "EOF"]),
    max_size=10,
).map("".join)
"""Text full of what shells, HCL, Markdown and regular expressions treat specially."""
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | awkward,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["a", "b", "not", "length", "equals"]), inner, max_size=3)
    ),
    max_leaves=8,
)
