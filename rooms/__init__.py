"""Live play: the commands that change games, and the sockets that hear of it."""
