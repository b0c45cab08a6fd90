"""What every chapter shares: the charts, saves, wounds, moves and distances."""
