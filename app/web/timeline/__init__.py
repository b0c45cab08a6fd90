"""The picture of a story: its chapters along one axis, and a line for each life."""
