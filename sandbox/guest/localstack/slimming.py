"""Keeps LocalStack and moto from loading what no sandbox uses, or from loading it twice."""

import functools
import gzip
import json
import sys
import types
from collections.abc import Callable, Iterator
from typing import Any


def share_service_models() -> None:
    """Each of a dozen botocore sessions would parse its own copy of a model, manual and all."""
    from botocore import loaders

    def load_file(_: object, path: str) -> Any:
        data = _read_model(path)
        return data and dict(data)

    loaders.JSONFileLoader.load_file = load_file
    loaders.deep_merge = _merge_into_copies


def skip_openapi_validation() -> None:
    """It serves only the admin routes, which are closed."""
    module = types.ModuleType("localstack.aws.handlers.validation")
    vars(module).update(OpenAPIRequestValidator=object, OpenAPIResponseValidator=object)
    sys.modules[module.__name__] = module


def defer_instance_offerings() -> None:
    """Importing moto's EC2 reads every instance type of every zone on earth."""
    from moto.utilities import utils

    load = utils.load_resource

    def load_resource(package: str, resource: str) -> Any:
        if "/instance_type_offerings/" in resource:
            return _Offerings(functools.partial(load, package, resource), resource.split("/")[-2])
        return load(package, resource)

    utils.load_resource = load_resource


class _Offerings:
    """Empty on the first pass, in which moto's import would add `LocationType` to each."""

    def __init__(self, load: Callable[[], Any], location_type: str) -> None:
        self._load, self._location_type = load, location_type
        self._imported = False

    def __iter__(self) -> Iterator[dict[str, str]]:
        offerings, self._imported = self._load() if self._imported else (), True
        return (offering | {"LocationType": self._location_type} for offering in offerings)


@functools.lru_cache(maxsize=256)
def _read_model(path: str) -> Any:
    hook = _without_manual if path.endswith("service-2") else None
    for name, opener in ((f"{path}.json", open), (f"{path}.json.gz", gzip.open)):
        try:
            with opener(name, "rb") as file:
                return json.load(file, object_hook=hook)
        except (FileNotFoundError, NotADirectoryError):
            continue
    return None


def _without_manual(fields: dict[str, Any]) -> dict[str, Any]:
    if isinstance(fields.get("documentation"), str):
        fields["documentation"] = ""
    return fields


def _merge_into_copies(base: dict[str, Any], extra: dict[str, Any]) -> None:
    for key, value in extra.items():
        if isinstance(base.get(key), dict) and isinstance(value, dict):
            base[key] = dict(base[key])
            _merge_into_copies(base[key], value)
        else:
            base[key] = value
