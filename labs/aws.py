"""What botocore knows about the AWS calls that lessons name. It is loaded on first use."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import JsonValue, TypeAdapter, ValidationError

from labs.templates import as_text

_TYPES = {"integer": int, "long": int, "float": float, "double": float, "boolean": bool}


@cache
def _loader() -> Any:
    from botocore.loaders import Loader

    return Loader()


def services() -> list[str]:
    return list(_loader().list_available_services("service-2"))


@cache
def _service(name: str) -> Any:
    from botocore.model import ServiceModel

    return ServiceModel(_loader().load_service_model(name, "service-2"), name)


def operations(service: str) -> list[str]:
    return list(_service(service).operation_names) if service in services() else []


def input_shape(call: str) -> Any:
    """botocore's shape of a call's parameters, or None if it has none or is unknown."""
    return getattr(_operation(call), "input_shape", None)


def output_shape(call: str) -> Any:
    return getattr(_operation(call), "output_shape", None)


def _operation(call: str) -> Any:
    service, _, name = call.partition(".")
    return _service(service).operation_model(name) if name in operations(service) else None


def typed_parameters(call: str, parameters: Mapping[str, JsonValue]) -> dict[str, Any]:
    """Read each scalar as the type that the call takes. What does not fit is left as it is."""
    return dict(_typed(dict(parameters), input_shape(call))) if parameters else {}


def _typed(value: Any, shape: Any) -> Any:
    kind = shape.type_name if shape else None
    if kind == "list":
        return [_typed(v, shape.member) for v in (value if isinstance(value, list) else [value])]
    if isinstance(value, dict) and kind in ("structure", "map"):
        return {
            key: _typed(item, shape.value if kind == "map" else shape.members.get(key))
            for key, item in value.items()
        }
    if kind == "string" and isinstance(value, int | float):
        return as_text(value)
    try:
        return TypeAdapter(_TYPES[kind]).validate_python(value) if kind in _TYPES else value
    except ValidationError:
        return value
