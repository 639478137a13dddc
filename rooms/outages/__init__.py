"""Nobody loses on time while the site keeps them from moving."""
