"""The database itself: backup and restore, locks, threads and connections."""
