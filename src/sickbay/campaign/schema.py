"""The campaign file's tables, and the way from each older format to this one."""

import sqlite3
from collections.abc import Callable

APPLICATION_ID = 0x5349434B  # "SICK"
VERSION = 3

TABLES = """
CREATE TABLE head (only INTEGER PRIMARY KEY CHECK (only = 1), state TEXT NOT NULL);
CREATE TABLE characters (id INTEGER PRIMARY KEY, state TEXT NOT NULL);
CREATE TABLE commands (
    revision INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    standing TEXT NOT NULL,
    summary TEXT NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL
);
CREATE INDEX commands_by_standing ON commands (standing, revision);
CREATE TABLE events (
    revision INTEGER NOT NULL,
    place INTEGER NOT NULL,
    character INTEGER,
    record TEXT NOT NULL,
    PRIMARY KEY (revision, place)
) WITHOUT ROWID;
CREATE INDEX events_by_character ON events (character, revision, place);
CREATE TABLE receipts (request_id TEXT PRIMARY KEY, receipt TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE asides (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE extras (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
"""


def _from_format_1(connection: sqlite3.Connection) -> None:
    from sickbay.campaign import format_1  # so that only an old file pays for it

    format_1.migrate(connection)


def _from_format_2(connection: sqlite3.Connection) -> None:
    from sickbay.campaign import format_2, rewriting

    rewriting.rewrite_the_file(connection, [format_2.character], whole=False)


# Each takes a file from the version that is its key to the next, within one transaction. One that changes
# the characters goes through `rewriting`, since undo brings back those in the history.
MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _from_format_1, 2: _from_format_2}
