//! Gives each entrant its row of the roster.
