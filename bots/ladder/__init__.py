"""Measuring the bots: against fleets of a habit, against a file of fleets, or head to head."""
