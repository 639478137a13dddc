"""`fairwater play`: a program on a site, with a sealed fleet and no trust in the host."""
