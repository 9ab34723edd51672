"""The one door for every change, and the file behind it."""
