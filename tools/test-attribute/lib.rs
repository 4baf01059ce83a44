//! A `#[test]` that enters its function with `tests/cli/support/harness.rs`.

use proc_macro::{TokenStream, TokenTree};

#[proc_macro_attribute]
pub fn test(_: TokenStream, mut function: TokenStream) -> TokenStream {
    let tokens: Vec<TokenTree> = function.clone().into_iter().collect();
    let keyword = tokens.iter().position(|token| token.to_string() == "fn").expect("a function");
    let name = &tokens[keyword + 1];
    let is_ignored = tokens[..keyword].iter().any(|token| token.to_string().starts_with("[ignore"));
    let entry = format!(
        "inventory::submit!(crate::support::harness::Test {{
            module: module_path!(), name: \"{name}\", is_ignored: {is_ignored}, run: {name}
        }});"
    );
    function.extend(entry.parse::<TokenStream>().expect("valid tokens"));
    function
}
