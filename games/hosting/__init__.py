"""What the host sets in the admin: the site's name, its pages, an announcement and a pause."""
