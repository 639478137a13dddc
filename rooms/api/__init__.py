"""The REST side of live play."""
