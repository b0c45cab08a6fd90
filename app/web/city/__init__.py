"""The map of the city, worked out from a state. templates/parts/city.html draws it."""
