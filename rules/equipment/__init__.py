"""Weapons, armour and the stash."""
