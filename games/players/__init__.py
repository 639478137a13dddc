"""Who plays: guests and registered players, their names and their tokens."""
