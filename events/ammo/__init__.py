"""What is left to fire: ammo rolls, resupply, jams and repairs."""
