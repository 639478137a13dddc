"""Web Push: who has subscribed, what is queued for them, and sending it."""
