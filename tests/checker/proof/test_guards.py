import pytest

from checker.proof.guards import is_guard
from tests.checker.desk import lesson_of


def guards(written):
    return is_guard(lesson_of(f"- {written}").steps[0].checks[0])


@pytest.mark.parametrize(
    "written",
    [
        "script: '! grep -r AKIA .'",
        "script: 'if grep -q AKIA *.tf; then exit 1; fi'",
        "script: {run: grep -r AKIA ., stdout: ''}",
        "script: {run: test -e secrets, exit_code: 1}",
        "http: {url: 'http://localhost:4566/site/secret', status: [403, 404]}",
        "cloud: {call: s3.ListBuckets, expect: {Buckets: {length: {at_most: 2}}}}",
        "cloud: {call: s3.ListBuckets, expect: {'Buckets[].Name': {not: {contains: a}}}}",
        "cloud: {call: ec2.DescribeVpcs, expect: {'length(Vpcs)': 1}}",
        "output: {expect: {password: {exists: false}}}",
        "state: {resource: '*', count: {at_most: 2}}",
    ],
)
def test_a_check_that_forbids_something_is_a_guard(written):
    assert guards(written)


@pytest.mark.parametrize(
    "written",
    [
        "script: 'grep -q tags main.tf || true'",
        "script: 'grep -q tags main.tf; echo Done!'",
        "cloud: s3.ListBuckets",
        "cloud: {call: s3.ListBuckets, expect: {Buckets: {exists: true}}}",
        "cloud: {call: s3.ListBuckets, expect: {Buckets: {length: {at_least: 0}}}}",
        "cloud: {call: sts.GetCallerIdentity, expect: {Account: {matches: '.*'}}}",
        "state: {resource: '*', count: {at_least: 0}}",
    ],
)
def test_a_check_that_anything_meets_is_no_guard(written):
    assert not guards(written)
