"""Documents, charts and pages, for whichever front end shows them."""
