"""The engine through which every change goes, and the file behind it."""
