"""The roster: joining, being hurt, and leaving."""
