"""The web table: parse, call the campaign, show. Its routes are private."""
