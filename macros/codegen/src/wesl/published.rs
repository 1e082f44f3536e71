//! Finding a circle of `@publish import`s, which the `wesl` crate would follow until the stack ends.

use std::collections::HashMap;

use wesl::syntax::{ImportContent, ModulePath, TranslationUnit};

/// A module, and a name in it.
type Item = (ModulePath, String);

/// Where each name that a module publishes comes from. It holds no circle.
#[derive(Default)]
pub(super) struct Published(HashMap<Item, Item>);

impl Published {
    /// Adds what the module at `path` publishes. The error is the name that closes a circle.
    pub(super) fn add(
        &mut self,
        path: &ModulePath,
        module: &TranslationUnit,
    ) -> Result<(), String> {
        for import in &module.imports {
            let is_published = import.attributes.iter().any(|found| found.is_publish());
            if let Some(from) = import.path.as_ref().filter(|_| is_published) {
                self.add_content(path, &path.join_path(from), &import.content)?;
            }
        }
        Ok(())
    }

    fn add_content(
        &mut self,
        path: &ModulePath,
        from: &ModulePath,
        content: &ImportContent,
    ) -> Result<(), String> {
        match content {
            ImportContent::Collection(imports) => imports.iter().try_for_each(|import| {
                let from = from.clone().join(import.path.iter().cloned());
                self.add_content(path, &from, &import.content)
            }),
            ImportContent::Item(item) => {
                let name = item.rename.as_ref().unwrap_or(&item.ident).to_string();
                let published = (path.clone(), name.clone());
                let origin = (from.clone(), item.ident.to_string());
                let mut chain = std::iter::successors(Some(&origin), |item| self.0.get(item));
                if chain.any(|item| *item == published) {
                    return Err(name);
                }
                self.0.insert(published, origin);
                Ok(())
            }
        }
    }
}
