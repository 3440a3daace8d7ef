"""Lets a lesson that says `tofu` be tested in a sandbox that has only Terraform."""

from typing import Any

from labs.fields import Part

_TOFU = 'tofu() { terraform "$@"; }; export -f tofu; '
_SCRIPTS = ("setup", "before", "run")


def with_terraform_as_tofu(part: Any) -> Any:
    """`part` of a lesson, where each script, and any bash script that it starts, has a `tofu`."""
    if isinstance(part, tuple):
        return tuple(map(with_terraform_as_tofu, part))
    if not isinstance(part, Part):
        return part
    return part.model_copy(
        update={
            name: _TOFU + value if name in _SCRIPTS and value else with_terraform_as_tofu(value)
            for name, value in part
            if name in part.model_fields_set
        }
    )
