"""Battles: starting, turns, ending, and what lasts from one."""
