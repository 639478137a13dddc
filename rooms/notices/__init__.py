"""What a player should be told of their games, and the results that they have yet to see."""
