"""A game outside the site: its link's preview, its picture and its embedded replay."""
