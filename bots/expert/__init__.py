"""Expert works out the habit behind a fleet, and hides its own fleet well."""
