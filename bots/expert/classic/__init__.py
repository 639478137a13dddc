"""How expert/1 fires at the five classic ships, which may touch."""
