"""What is stored: games, players and their history."""
