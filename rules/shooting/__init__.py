"""Shots, and all that sets one weapon apart from another."""
