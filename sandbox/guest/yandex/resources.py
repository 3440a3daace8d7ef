"""What a configured provider does in the cloud for each resource."""

import json
import os
from pathlib import Path

from sandbox.guest.localstack.call_log import ENGINE
from sandbox.guest.yandex.account import TOKEN, Refusal
from sandbox.guest.yandex.client import Client
from sandbox.guest.yandex.planning import as_in, known
from sandbox.guest.yandex.schema import KINDS, needs_a_stop
from sandbox.guest.yandex.shapes import Object, fitted

_LOCAL = "allow_stopping_for_update"
"""Only the state has it: the cloud keeps no such setting."""
_CLEARED = {"name": "", "description": "", "labels": {}, "metadata": {}}


class Unable(Exception):
    """The provider's own error, where a Refusal is the cloud's."""


class Resources:
    def __init__(self, config: Object) -> None:
        self._settings = {
            name: value or os.environ.get(f"YC_{name.upper()}")
            for name, value in known(config).items()
        }
        self._call = Client(self._token(), ENGINE).call

    def create(self, kind: str, planned: Object) -> Object:
        given = {name: value for name, value in known(planned).items() if name != _LOCAL}
        for name in {"folder_id", "zone"} & given.keys():
            given[name] = given[name] or self._default(name)
        return _state(kind, planned, self._call(f"Create{kind}", given))

    def read(self, kind: str, prior: Object) -> Object | None:
        try:
            return _state(kind, prior, self._call(f"Get{kind}", {"id": prior["id"]}))
        except Refusal as refusal:
            if refusal.code == "NotFound":
                return None
            raise

    def update(self, kind: str, prior: Object, planned: Object) -> Object:
        after, which = known(planned), {"id": prior["id"]}
        changes: Object = {
            name: _CLEARED.get(name) if value is None else value
            for name, value in after.items()
            if value != prior[name] and name != _LOCAL
        }
        for was, now in zip(
            prior.get("network_interface", ()), changes.get("network_interface", ()), strict=False
        ):
            now |= {key: None for key in ("ip_address", "nat_ip_address") if now[key] == was[key]}
        cold = {}
        if kind == "Instance":
            cold = {key: each for key, each in changes.items() if needs_a_stop(prior, {key: each})}
        if hot := {name: value for name, value in changes.items() if name not in cold}:
            self._call(f"Update{kind}", which | hot)
        if cold:
            if not after[_LOCAL]:
                raise Unable(
                    f"Changing the {', '.join(cold)} of an instance requires stopping it. To"
                    f" acknowledge this, set {_LOCAL} = true in your configuration."
                )
            # As with the real provider, an update that is refused leaves the instance stopped.
            self._call("StopInstance", which)
            self._call("UpdateInstance", which | cold)
            self._call("StartInstance", which)
        return _state(kind, planned, self._call(f"Get{kind}", which))

    def delete(self, kind: str, prior: Object) -> None:
        try:
            self._call(f"Delete{kind}", {"id": prior["id"]})
        except Refusal as refusal:
            if refusal.code != "NotFound":
                raise

    def look_up_image(self, config: Object) -> Object:
        keys = {"id": config["image_id"], "family": config["family"], "name": config["name"]}
        if len(given := {key: value for key, value in keys.items() if value}) != 1:
            raise Unable("Exactly one of 'image_id', 'family' and 'name' should be specified.")
        image = self._call("GetImage", given)
        # Only a family is looked for among the public images by default.
        folder = config["folder_id"] or ("name" in given and self._default("folder_id"))
        if folder and folder != image["folder_id"] and "id" not in given:
            raise Refusal("NotFound", f'Image not found in folder "{folder}"')
        return image

    def _default(self, name: str) -> str:
        if not (value := self._settings[name]):
            raise Unable(
                f"Cannot determine {name}: set '{name}' in this resource or at provider level,"
                f" or export YC_{name.upper()}."
            )
        return str(value)

    def _token(self) -> str:
        if key := self._settings["service_account_key_file"]:
            try:
                text = key if key.lstrip().startswith("{") else Path(key).expanduser().read_bytes()
                fields = json.loads(text)
            except (OSError, ValueError) as error:
                raise Unable(f"Cannot read service_account_key_file: {error}") from None
            if not (isinstance(fields, dict) and fields.keys() >= {"id", "private_key"}):
                raise Unable("service_account_key_file must hold 'id' and 'private_key'.")
            return TOKEN
        if not self._settings["token"]:
            raise Unable("one of 'token' or 'service_account_key_file' should be specified")
        return str(self._settings["token"])


def _state(kind: str, earlier: Object, found: Object) -> Object:
    local = {_LOCAL: earlier.get(_LOCAL)}
    return as_in(earlier, fitted(KINDS[kind], found | local))
