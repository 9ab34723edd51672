"""What time does to a persona."""
