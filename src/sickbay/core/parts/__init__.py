"""The optional parts of a game. Each hook says what it gets, what it returns and what it may assume."""
