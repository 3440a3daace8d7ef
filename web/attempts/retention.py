"""The round that deletes attempts whose time is up."""

import asyncio
import logging
from datetime import UTC, datetime
from typing import NoReturn

from web.attempts.tenancy import Site
from web.store import retention

log = logging.getLogger(__name__)

LONGEST_PAUSE = 600


async def delete_old_attempts(site: Site) -> NoReturn:
    kept = site.options.keep_attempts
    while True:
        try:
            while await site.database.write(retention.delete_some, datetime.now(UTC) - kept):
                pass
        except Exception:
            log.exception("Old attempts were not deleted. The next round will try again.")
        await asyncio.sleep(min(kept.total_seconds() / 4, LONGEST_PAUSE))
