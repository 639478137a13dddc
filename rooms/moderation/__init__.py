"""Reports, the evidence beside them, and bans. A person decides: nothing here is automatic."""
