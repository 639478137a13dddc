"""Daphne, with the limits and the speed that a public site needs.

Only the libraries' public names are used here, which tests/config/server/test_libraries.py checks.
"""

import asyncio
from contextlib import suppress

# Before daphne is imported, which is when it makes its event loop. Windows has no uvloop.
with suppress(ImportError):
    import uvloop

    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
