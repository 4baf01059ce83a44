//! A grade goes to a person only if all that is known of them agrees.
