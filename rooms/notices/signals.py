from django.dispatch import Signal

# Sent inside the transaction that changed the game, with `game` and `news`, each player's `Topic`.
has_news = Signal()
