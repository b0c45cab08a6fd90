"""Zombie groups: arriving, splitting and being destroyed."""
