"""Signing, reading and auditing records. No Django: it is handed the bots to replay."""
