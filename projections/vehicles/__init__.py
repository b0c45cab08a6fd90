"""Vehicles, their crews and their driving."""
