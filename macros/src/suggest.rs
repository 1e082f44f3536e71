//! Errors for misspelt names.

use syn::ext::IdentExt;
use vertex_pull_codegen::__private::{Help as _, nearest};

/// The error for an `ident` that is none of `known`. `what` is the noun for one, such as `option`.
pub(crate) fn unknown(what: &str, ident: &syn::Ident, known: &[&str]) -> syn::Error {
    let name = ident.unraw().to_string();
    let fault = format!("unknown {what} `{name}`");
    let message = match (nearest(&name, known), known) {
        (Some(nearest), _) => fault.help(format!("did you mean `{nearest}`?")),
        (None, []) => fault,
        (None, [only]) => fault.help(format!("expected `{only}`")),
        (None, [most @ .., last]) => {
            fault.help(format!("expected `{}` or `{last}`", most.join("`, `")))
        }
    };
    syn::Error::new(ident.span(), message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(name: &str, known: &[&str]) -> String {
        unknown("key", &syn::parse_str(name).unwrap(), known).to_string()
    }

    #[test]
    fn a_slip_gets_the_nearest_name() {
        for slip in ["fromat", "FORMAT", "formats", "r#form"] {
            let message = message(slip, &["skip", "format"]);
            assert!(
                message.ends_with("\nhelp: did you mean `format`?"),
                "{message}"
            );
        }
    }

    #[test]
    fn anything_else_gets_the_list() {
        assert_eq!(message("zip", &[]), "unknown key `zip`");
        assert_eq!(
            message("zip", &["a"]),
            "unknown key `zip`\nhelp: expected `a`"
        );
        assert_eq!(
            message("zip", &["a", "b", "c"]),
            "unknown key `zip`\nhelp: expected `a`, `b` or `c`"
        );
    }
}
