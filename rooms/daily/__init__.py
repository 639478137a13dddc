"""The daily fleet: one hidden fleet a day, which everybody sinks alone."""
