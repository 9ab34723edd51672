"""The files that referees of Cepheus Engine have."""
