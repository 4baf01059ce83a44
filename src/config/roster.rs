//! The roster: the id, and perhaps the name and the address, of each entrant.
