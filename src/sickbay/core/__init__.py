"""What every game shares: dice, time, asking, events and errors."""
