"""The stored review of each game, which is also the queue of reviews to be made."""
