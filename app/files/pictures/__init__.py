"""Pictures, from what a camera saved to what is kept."""
