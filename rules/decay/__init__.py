"""Fresh to necrotic to putrid."""
