"""A plan as `show -json` gives it, with the parts that no check reads."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, JsonValue

from checker.evidence.plan import Change, Plan
from checker.evidence.sensitive import DATA_SOURCES
from checker.evidence.state import attributes
from checker.masking import Document, Path, marked, strings

Action = Literal[
    "create",
    "update",
    "replace",
    "create-first",
    "destroy",
    "forget",
    "read",
    "move",
    "import",
    "none",
]
"""`replace` destroys first. `move` and `import` are for when nothing else happens."""

_ACTIONS: dict[str, Action] = {
    "create": "create",
    "update": "update",
    "delete-then-create": "replace",
    "create-then-delete": "create-first",
    "delete": "destroy",
    "forget": "forget",
    "read": "read",
}
_ECHOES = {
    "aws_iam_role_policy": ("inline_policy",),
    "aws_iam_policy_attachment": ("managed_policy_arns", "attachment_count"),
    "aws_iam_role_policy_attachment": ("managed_policy_arns", "attachment_count"),
    "aws_iam_user_policy_attachment": ("attachment_count",),
    "aws_iam_group_policy_attachment": ("attachment_count",),
    "aws_route": ("route",),
    "aws_s3_bucket_acl": ("grant",),
    "aws_s3_bucket_cors_configuration": ("cors_rule",),
    "aws_s3_bucket_lifecycle_configuration": ("lifecycle_rule",),
    "aws_s3_bucket_logging": ("logging",),
    "aws_s3_bucket_policy": ("policy",),
    "aws_s3_bucket_server_side_encryption_configuration": ("server_side_encryption_configuration",),
    "aws_s3_bucket_versioning": ("versioning",),
    "aws_s3_bucket_website_configuration": ("website", "website_domain", "website_endpoint"),
    "aws_security_group_rule": ("ingress", "egress"),
    "aws_sns_topic_policy": ("policy",),
    "aws_sqs_queue_policy": ("policy",),
    "aws_sqs_queue_redrive_policy": ("redrive_policy",),
    "aws_volume_attachment": ("ebs_block_device",),
    "aws_vpc_security_group_egress_rule": ("egress",),
    "aws_vpc_security_group_ingress_rule": ("ingress",),
}
"""The attributes that a resource of each type sets on the resource that it names."""


class Prior(BaseModel):
    address: str
    mode: str
    type: str
    values: JsonValue = None
    sensitive_values: JsonValue = None
    depends_on: list[str] = []


class _Module(BaseModel):
    resources: list[Prior] = []
    child_modules: list["_Module"] = []

    def all(self) -> Iterator[Prior]:
        yield from self.resources
        for child in self.child_modules:
            yield from child.all()


class _Values(BaseModel):
    root_module: _Module = _Module()


class _State(BaseModel):
    values: _Values = _Values()


class _Variable(BaseModel):
    value: JsonValue = None
    sensitive: bool = False


class _Declared(BaseModel):
    variables: dict[str, _Variable] = {}


class _Configuration(BaseModel):
    root_module: _Declared = _Declared()


class Shown(Plan):
    variables: dict[str, _Variable] = {}
    prior_state: _State = _State()
    configuration: _Configuration = _Configuration()

    @property
    def prior(self) -> list[Prior]:
        """The refreshed state, with the data sources that the plan read."""
        return list(self.prior_state.values.root_module.all())

    def refreshed(self, prefix: str) -> bool:
        """Whether planning read an object whose type begins so, or found one gone."""
        types = [each.type for each in self.prior] + [each.type for each in self.resource_drift]
        return any(type.startswith(prefix) for type in types)

    def secrets(self) -> set[str]:
        documents = [*self.documents()]
        documents += (Document(p.values, marks(p.type, p.sensitive_values)) for p in self.prior)
        found = {secret for document in documents for secret in document.secrets()}
        for name, declared in self.configuration.root_module.variables.items():
            if declared.sensitive and name in self.variables:
                found.update(strings(self.variables[name].value))
        return found

    def outside_changes(self) -> list[Change]:
        """Drift, but for what one resource of the configuration did to another."""
        echoes = {
            (value, name)
            for prior in self.prior
            for name in _ECHOES.get(prior.type, ())
            for value in strings(prior.values)
        }

        def is_echo(change: Change) -> bool:
            after = change.change.after
            return isinstance(after, dict) and all(
                (str(after.get("id")), name) in echoes for name in change.altered
            )

        return [change for change in self.drift if not is_echo(change)]


def action_of(change: Change) -> Action:
    otherwise: Action = "import" if change.imported else "move" if change.moved else "none"
    return _ACTIONS.get(change.action, otherwise)


def marks(type: str, *sensitive: JsonValue) -> frozenset[Path]:
    """Where a resource is sensitive, by any of the engine's structures of marks."""
    paths = {path for each in sensitive for path in marked(each)}
    paths |= {(name,) for name in DATA_SOURCES.get(type, ())}
    return attributes(type, None, frozenset(paths)).sensitive
