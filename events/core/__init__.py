"""What every chapter shares: moves and positions."""
