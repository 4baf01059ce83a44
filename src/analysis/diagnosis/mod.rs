//! Names an entrant's mistakes.
//!
//! First come those that single answers prove. Then the fewest further ones are sought under which
//! a program could have given the most of the answers. Right answers are evidence too, and it does
//! not matter which of several equal paths a program prefers. Last, each is confirmed on new mazes.

mod conclusion;
mod confirm;
mod evidence;
mod hypothesis;
mod memo;
mod steps;
mod symptoms;

pub(crate) use conclusion::{Conclusion, Suspect};
pub(crate) use confirm::Witness;
pub(super) use evidence::{Case, Evidence};
pub(super) use symptoms::is_of_the_printing;
pub(crate) use symptoms::sentence_for;
