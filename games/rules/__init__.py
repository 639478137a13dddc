"""The game as immutable values. Standard library only; time and chance are passed in."""
