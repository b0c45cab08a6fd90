"""The zombies' turn."""
