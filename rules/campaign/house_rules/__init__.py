"""A club's own weapons, profiles and figures."""
