"""expert/1, on which expert/2 builds. Stored games replay with it, so no number here may change."""
