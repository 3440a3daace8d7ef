"""The words for where an attempt stands."""

from typing import Literal

State = Literal["queued", "starting", "ready", "expired", "failed"]
Phase = Literal["sandbox", "cloud", "setup", "restore"]
"""What a starting attempt is waiting for."""
Activity = Literal["checking", "opening", "restarting", "skipping", "acting"]
"""What the server is doing in a ready attempt."""
EndReason = Literal["idle", "cap", "deleted", "dismissed", "died", "start-failed"]
