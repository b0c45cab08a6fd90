"""The club's public page and its feeds."""
