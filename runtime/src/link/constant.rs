//! The link's results as values that a `const` can hold.
//!
//! `pull_shader!` keeps a [`Linked`] in a `const`, and copies the text and the [`Tables`] out into
//! statics of the exact size. Nothing points into the scratch array then, so it is not in the binary.

use super::groups::SharedGroup;
use super::link;
use super::report::Report;
use crate::layout::Layout;
use crate::link::template::Template;
use crate::reflect::group_entry::VACANT_ENTRY;
use crate::reflect::{GroupEntry, Parameter};
use crate::shader::Shader;
use crate::text::Text;

/// The results of a link with `CAPACITY` bytes for its text, which may be too few.
#[derive(Debug)]
pub struct Linked<const CAPACITY: usize, const ENTRIES: usize, const PARAMETERS: usize> {
    text: Text<CAPACITY>,
    /// The length of the whole text.
    pub length: usize,
    tables: Tables<ENTRIES, PARAMETERS>,
}

/// The part of [`Linked`] that is not text.
#[derive(Clone, Copy, Debug)]
pub struct Tables<const ENTRIES: usize, const PARAMETERS: usize> {
    entries: [GroupEntry<'static>; ENTRIES],
    kept: usize,
    parameters: [Parameter<'static>; PARAMETERS],
}

impl<const CAPACITY: usize, const ENTRIES: usize, const PARAMETERS: usize>
    Linked<CAPACITY, ENTRIES, PARAMETERS>
{
    /// Runs the link. If `report` is not empty afterwards, the result means nothing.
    ///
    /// # Panics
    ///
    /// If the constant parameters are not those of `template`.
    pub const fn new(
        template: &Template<'static>,
        layouts: &[Layout<'_>],
        shared: &[SharedGroup<'static>],
        report: &mut Report,
    ) -> Self {
        let mut entries = [VACANT_ENTRY; ENTRIES];
        let Some(&(mut parameters)) = template.parameters.first_chunk() else {
            panic!("the sizes are not the template's");
        };
        let mut text = Text::new("");
        let mut writer = text.writer();
        let kept = link(
            template,
            layouts,
            shared,
            &mut writer,
            &mut entries,
            &mut parameters,
            report,
        );
        let length = writer.needed();
        let tables = Tables {
            entries,
            kept,
            parameters,
        };
        Self {
            text,
            length,
            tables,
        }
    }

    /// The linked WGSL, of [`Self::length`] bytes. If it did not fit, it is linked again, from the
    /// same arguments as [`Self::new`] had.
    ///
    /// # Panics
    ///
    /// With a fault that only the whole text shows.
    #[must_use]
    pub const fn source<const LENGTH: usize>(
        &self,
        template: &Template<'static>,
        layouts: &[Layout<'_>],
        shared: &[SharedGroup<'static>],
    ) -> Text<LENGTH> {
        if LENGTH <= CAPACITY {
            return Text::new(self.text.as_str());
        }
        let mut report = Report::new();
        let again =
            Linked::<LENGTH, ENTRIES, PARAMETERS>::new(template, layouts, shared, &mut report);
        assert!(report.is_empty(), "{}", report.as_str());
        again.text
    }

    /// A copy of the entries and the parameters.
    #[must_use]
    pub const fn tables(&self) -> Tables<ENTRIES, PARAMETERS> {
        self.tables
    }
}

impl<const ENTRIES: usize, const PARAMETERS: usize> Tables<ENTRIES, PARAMETERS> {
    /// The shader that these tables belong to.
    #[must_use]
    pub const fn shader(
        &'static self,
        template: &Template<'static>,
        source: &'static str,
        layouts: &'static [Layout<'static>],
    ) -> Shader<'static> {
        let entries = self.entries.split_at(self.kept).0;
        template.shader(source, layouts, entries, &self.parameters)
    }
}
