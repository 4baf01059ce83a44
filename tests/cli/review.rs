//! Questions about the class, and settling held grades.
