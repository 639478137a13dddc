"""expert/2 is expert/1 with a memory. Stored games replay with it, so no number may change."""
