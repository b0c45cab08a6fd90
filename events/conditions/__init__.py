"""What befalls a model for a while, and the clouds that cause some of it."""
