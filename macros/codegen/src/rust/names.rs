//! Rust names for the shader's.

use std::collections::HashSet;

use heck::{ToShoutySnakeCase as _, ToSnakeCase as _, ToUpperCamelCase as _};
use proc_macro2::{Ident, Span};
use unicode_ident::{is_xid_continue, is_xid_start};

/// `name` as an identifier, raw if it is a keyword of any edition. Not every name can be one.
pub(crate) fn identifier(name: &str) -> Option<Ident> {
    let is_a_word = name.starts_with(|c| c == '_' || is_xid_start(c))
        && name.chars().all(is_xid_continue)
        && !matches!(name, "_" | "crate" | "self" | "Self" | "super");
    // Asking syn is slow, and no keyword but `Self` has anything but lower-case letters.
    let may_be_a_keyword = name.bytes().all(|byte| byte.is_ascii_lowercase());
    is_a_word.then(|| {
        if name == "gen" || (may_be_a_keyword && syn::parse_str::<Ident>(name).is_err()) {
            Ident::new_raw(name, Span::call_site())
        } else {
            Ident::new(name, Span::call_site())
        }
    })
}

/// How Rust spells a kind of name.
#[derive(Clone, Copy)]
pub(super) enum Case {
    Type,
    Field,
    Constant,
}

impl Case {
    /// `name` in this case. One that rustc has nothing against stays as it is.
    fn convert(self, name: &str) -> String {
        let inner = name.trim_matches('_');
        let converted = match self {
            Self::Type if name.contains('_') || name.starts_with(char::is_lowercase) => {
                name.to_upper_camel_case()
            }
            Self::Field if name.contains(char::is_uppercase) || inner.contains("__") => {
                name.to_snake_case()
            }
            Self::Constant if name.contains(char::is_lowercase) => name.to_shouty_snake_case(),
            _ => return name.to_owned(),
        };
        let converted: String = converted.chars().filter(|&c| is_xid_continue(c)).collect();
        if converted.starts_with(is_xid_start) {
            converted
        } else {
            format!("_{converted}")
        }
    }
}

/// Hands out names that differ from each other.
pub(super) struct Scope {
    case: Case,
    demangles: bool,
    taken: HashSet<String>,
}

impl Scope {
    pub(super) fn new(case: Case, reserved: &[&str]) -> Self {
        let taken = reserved.iter().map(|&name| name.to_owned()).collect();
        Self {
            case,
            demangles: false,
            taken,
        }
    }

    /// Makes names lose the suffix that `naga_oil` gives to imported items.
    pub(super) fn demangling(self, demangles: bool) -> Self {
        Self { demangles, ..self }
    }

    fn convert(&self, name: &str) -> String {
        let plain = name
            .split_once("X_naga_oil_mod_X")
            .filter(|_| self.demangles);
        self.case.convert(plain.map_or(name, |(plain, _)| plain))
    }

    /// A name for each of `names`. Where two would be equal, the one that needed no converting is
    /// kept, or else the first, and the other is numbered.
    pub(super) fn all<'n>(&mut self, names: impl IntoIterator<Item = &'n str>) -> Vec<Ident> {
        let names: Vec<_> = names
            .into_iter()
            .map(|name| {
                let is_kept = self.convert(name) == name;
                (name, is_kept.then(|| self.take(name)).flatten())
            })
            .collect();
        names
            .into_iter()
            .map(|(name, kept)| kept.unwrap_or_else(|| self.one(name)))
            .collect()
    }

    /// A name for `name`, which gives way to all that were handed out before.
    pub(super) fn one(&mut self, name: &str) -> Ident {
        let stem = self.convert(name);
        let separator = match self.case {
            Case::Field | Case::Constant if !stem.ends_with('_') => "_",
            _ => "",
        };
        let mut candidate = match identifier(&stem) {
            Some(_) => stem.clone(),
            None => format!("{stem}_"),
        };
        let mut number = 1;
        loop {
            if let Some(ident) = self.take(&candidate) {
                return ident;
            }
            number += 1;
            candidate = format!("{stem}{separator}{number}");
        }
    }

    fn take(&mut self, name: &str) -> Option<Ident> {
        identifier(name).filter(|_| self.taken.insert(name.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(case: Case, names: &str) -> String {
        let idents = Scope::new(case, &["Taken"]).all(names.split(' '));
        let names: Vec<_> = idents.iter().map(Ident::to_string).collect();
        names.join(" ")
    }

    #[test]
    fn only_what_rustc_would_warn_of_is_converted() {
        assert_eq!(
            named(Case::Field, "uv0 _pad viewProj a__b 位置 Größe _1A"),
            "uv0 _pad view_proj a_b 位置 größe _1a"
        );
        assert_eq!(
            named(Case::Type, "PBRMaterial point_light camera"),
            "PBRMaterial PointLight Camera"
        );
        assert_eq!(named(Case::Constant, "maxLights PI_2"), "MAX_LIGHTS PI_2");
    }

    #[test]
    fn keywords_are_raw_where_they_can_be() {
        assert_eq!(
            named(Case::Field, "in gen Type SELF Crate"),
            "r#in r#gen r#type self_ crate_"
        );
        assert_eq!(named(Case::Type, "self_"), "Self_");
    }

    #[test]
    fn a_name_that_needs_no_converting_wins_a_collision() {
        assert_eq!(
            named(Case::Field, "viewProj ViewProj view_proj view_proj_2"),
            "view_proj_3 view_proj_4 view_proj view_proj_2"
        );
        assert_eq!(named(Case::Type, "Taken taken"), "Taken2 Taken3");
    }
}
