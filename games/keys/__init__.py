"""The key with which the site signs what it shows."""
