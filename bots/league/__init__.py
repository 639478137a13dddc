"""`fairwater league`: many programs, ranked offline on the same fleets."""
