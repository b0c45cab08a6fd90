"""What every chapter shares: moves, positions, and changing the world."""
