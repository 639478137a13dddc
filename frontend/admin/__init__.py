"""Django's admin, cut down to what a host needs. Not even the host sees a live fleet here."""
