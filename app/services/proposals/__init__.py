"""Actions that a player asks for, and a GM approves. Until then they are rows, and not in the log."""
