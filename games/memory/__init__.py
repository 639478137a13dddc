"""The fleets that Expert remembers of each player, between one game and the next."""
