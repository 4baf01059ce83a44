//! A lost mark needs proof.
