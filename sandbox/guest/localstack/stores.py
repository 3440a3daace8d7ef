"""Finds LocalStack's stores and moto's backends, and turns their contents into bytes and back."""

import importlib
import io
import sys
import threading
import weakref
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import cloudpickle
from cryptography import x509
from cryptography.hazmat.primitives import serialization

Place = tuple[str, str]
"""The module and the variable that hold a store."""

_STORE_TYPES = ("AccountRegionBundle", "BackendDict")
_KEY_TYPES = ("Certificate", "PrivateKey", "PublicKey")
_MADE_AFRESH = {
    type(threading.Lock()): "Lock",
    type(threading.RLock()): "RLock",
}


def contents() -> dict[Place, tuple[dict[str, Any], Any]]:
    """Each store's accounts, and what they share."""
    return {
        place: (dict(store.items()), getattr(store, "_universal", None))
        for place, store in _find()
        if store
    }


def replace(saved: Mapping[Place, tuple[dict[str, Any], Any]]) -> None:
    """Stores are refilled in place, since their users hold them by name."""
    for _, store in _find():
        store.clear()
        if hasattr(store, "_universal"):
            store._universal = {}
    for place, (accounts, shared) in saved.items():
        store = _store_at(*place)
        store.update(accounts)
        if shared is not None:
            store._universal = shared


def dumps(value: object) -> bytes:
    buffer = io.BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self._places = {id(store): place for place, store in _find()}

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if id(value) in self._places:
            return _store_at, self._places[id(value)]
        if kind in _MADE_AFRESH:
            return _lock, (_MADE_AFRESH[kind],)
        if kind is threading.Condition:
            return threading.Condition, (value._lock,)
        if kind is weakref.WeakValueDictionary:
            return kind, (), None, None, iter(list(value.items()))
        if kind is not defaultdict and isinstance(value, defaultdict):
            # pickle would call the subclass with the arguments of its base.
            items = iter(dict.items(value))
            return _blank_defaultdict, (kind, value.default_factory), vars(value), None, items
        if kind.__name__.endswith(_KEY_TYPES) and kind.__module__.startswith("cryptography."):
            return _reduce_key(value)
        return super().reducer_override(value)


def _find() -> Iterator[tuple[Place, Any]]:
    seen = set()
    for name, module in list(sys.modules.items()):
        if name.startswith(("moto.", "localstack.services.")) and name.endswith("models"):
            for variable, value in list(vars(module).items()):
                if type(value).__name__ in _STORE_TYPES and id(value) not in seen:
                    seen.add(id(value))
                    yield (name, variable), value


def _store_at(module: str, variable: str) -> Any:
    return getattr(importlib.import_module(module), variable)


def _blank_defaultdict(kind: Any, factory: Any) -> Any:
    blank = kind.__new__(kind)
    blank.default_factory = factory
    return blank


def _lock(kind: str) -> Any:
    return getattr(threading, kind)()


def _reduce_key(value: Any) -> Any:
    """KMS, ACM and IAM hold keys and certificates as native objects."""
    der = serialization.Encoding.DER
    if isinstance(value, x509.Certificate):
        return _from_der, ("certificate", value.public_bytes(der))
    if hasattr(value, "private_bytes"):
        plain = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        return _from_der, ("private", value.private_bytes(der, *plain))
    info = serialization.PublicFormat.SubjectPublicKeyInfo
    return _from_der, ("public", value.public_bytes(der, info))


def _from_der(kind: str, data: bytes) -> Any:
    if kind == "certificate":
        return x509.load_der_x509_certificate(data)
    if kind == "private":
        return serialization.load_der_private_key(data, None, unsafe_skip_rsa_key_validation=True)
    return serialization.load_der_public_key(data)
