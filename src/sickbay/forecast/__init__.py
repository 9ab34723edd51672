"""A fight played many times through the table's own rules, with no store and no words."""
