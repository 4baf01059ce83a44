//! A right program is not hindered by the way in which it is built and confined.
