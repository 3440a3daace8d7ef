"""What happens around every call from outside: the mark, faults, and the log."""

import contextlib
import secrets
import threading
import time
from collections.abc import Iterator
from typing import Any

import jmespath
from localstack.aws.api import CommonServiceException
from localstack.aws.connect import connect_to

from sandbox.guest.localstack.call_log import ENGINE, MAX_DELETIONS, CallLog, Origin, caller
from sandbox.guest.localstack.faults import FINAL, Fault
from sandbox.guest.localstack.operations import writes
from sandbox.guest.localstack.quotas import QUOTAS
from sandbox.guest.localstack.replay import Replay, question
from sandbox.guest.localstack.values import abridge

_DRAIN_SECONDS = 10


class Supervisor:
    def __init__(self) -> None:
        self.mark = secrets.token_hex(12)
        self.log = CallLog()
        self.faults: list[Fault] = []
        self.replay = Replay()
        self.authored_until = 0.0
        self.lock = threading.Condition()
        """Guards the log, the faults, the replay, and the two fields below."""
        self._running = 0
        self._paused = False
        self._quota_turn = threading.Lock()

    def admit(self, chain: Any, context: Any, response: Any) -> None:
        """A request handler, for once the call is parsed."""
        if context.is_internal_call:
            return
        service, operation = context.service.service_name, context.operation.name
        call = f"{service}.{operation}"
        context.held = contextlib.ExitStack()
        faults, context.struck = [], []
        agent = context.request.headers.get("User-Agent", "")
        if self.mark not in agent:
            now = time.time()
            context.origin = Origin(now, caller(agent), now < self.authored_until)
            # Taken now, because providers edit the parameters.
            context.logged = abridge(context.service_request)
            faults = [fault for fault in self.faults if fault.matches(call)]
        elif writes(service, operation):
            message = f"A check may only read, and {call} would change something."
            raise CommonServiceException("AccessDenied", message, status_code=403)
        elif caller(agent) == ENGINE and self.replay.answer(
            question(context, abridge(context.service_request)), response
        ):
            chain.terminate()
            return
        if not self.log.has_room_for(operation):
            message = f"A sandbox can delete {MAX_DELETIONS} resources. Restart the lesson."
            raise CommonServiceException("AccessDenied", message, status_code=403)
        with self.lock:
            delays = [f.seconds or 0 for f in faults if f.kind == "delay" and f.is_due()]
        context.struck += ["delay"] if delays else []
        time.sleep(sum(delays))
        # A long poll would hold up every snapshot.
        if call != "sqs.ReceiveMessage":
            context.held.enter_context(self._counted())
        if any(fault.kind == "quota" for fault in faults):
            # Held until the object exists, or parallel creates would all see room.
            context.held.enter_context(self._quota_turn)
        for fault in faults:
            if fault.kind != "delay":
                self._strike(fault, call, context)

    def finish(self, chain: Any, context: Any, response: Any) -> None:
        """A finalizer. It runs before the answer is sent, so a caller never outruns the log."""
        with context.get("held") or contextlib.nullcontext():
            if (parameters := context.get("logged")) is None:
                return
            error = getattr(context.service_exception, "code", None)
            if error and error.startswith(FINAL):
                # A header cannot hold that character, and the body has the code too.
                for header in ("X-Amzn-Errortype", "x-amzn-query-error"):
                    response.headers.remove(header)
            if not error and response.status_code >= 400:
                error = str(response.status_code)
            with self.lock:
                service, operation = context.service_operation
                origin, struck = context.origin, tuple(context.struck)
                code = error and error.removeprefix(FINAL)
                self.log.add(service, operation, parameters, code, origin, struck)
                refused = set(struck) - {"delay"} or response.status_code >= 500
                if origin.caller == ENGINE and not writes(service, operation) and not refused:
                    self.replay.keep(origin.at, question(context, parameters), response)

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """Let running calls end, and hold back new ones."""
        with self.lock:
            self.lock.wait_for(lambda: not self._paused)
            self._paused = True
            self.lock.wait_for(lambda: not self._running, _DRAIN_SECONDS)
        try:
            yield
        finally:
            with self.lock:
                self._paused = False
                self.lock.notify_all()

    @contextlib.contextmanager
    def _counted(self) -> Iterator[None]:
        with self.lock:
            self.lock.wait_for(lambda: not self._paused)
            self._running += 1
        try:
            yield
        finally:
            with self.lock:
                self._running -= 1
                self.lock.notify_all()

    def _strike(self, fault: Fault, call: str, context: Any) -> None:
        if fault.kind == "quota":
            wanted = context.service_request.get("MinCount") or 1
            if _count_live(call, context) + wanted <= (fault.limit or 0):
                return
        with self.lock:
            error = fault.is_due() and fault.strike(context.service.protocol, call, context.logged)
        if error:
            context.struck.append(fault.kind)
            raise CommonServiceException(error.code, error.message, error.status, True)


def _count_live(call: str, context: Any) -> int:
    quota = QUOTAS[call]
    clients = connect_to(aws_access_key_id=context.account_id, region_name=context.region)
    client = clients.get_client(context.service.service_name)
    if client.can_paginate(quota.listing):
        pages = client.get_paginator(quota.listing).paginate()
    else:
        pages = [getattr(client, quota.listing)()]
    return sum(len(jmespath.search(quota.live, page) or ()) for page in pages)
