"""Close combat, and whose nerve holds after it."""
