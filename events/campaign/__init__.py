"""The campaign as a whole: its clock, house rules and locations."""
