"""What every chapter shares: moves, positions and the like."""
