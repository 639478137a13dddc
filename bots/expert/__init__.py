"""expert/1 works out the habit behind a fleet as it plays, and hides its own fleet well."""
