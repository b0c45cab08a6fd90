"""Bites, the hourly roll, and turning."""
