"""The sockets of this process, and how they hear of what was stored."""
