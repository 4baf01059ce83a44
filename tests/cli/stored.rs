//! What earlier releases stored opens whole.
