//! The conventions of other systems, as their own sources state them.
