"""Round robins and arenas. All of their state is in the database."""
