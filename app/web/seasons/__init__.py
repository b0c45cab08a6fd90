"""Seasons on the pages: what the record suggests, and the yearbook."""
