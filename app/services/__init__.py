"""What the service does, whichever way it is asked: no HTTP here."""
