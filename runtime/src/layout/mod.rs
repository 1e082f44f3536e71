//! How the elements of one buffer are laid out.

pub(crate) mod attribute;
pub(crate) mod bit_field;
pub(crate) mod limits;
mod open_copy;
mod step_mode;
mod vertex_layout;

pub use step_mode::StepMode;
pub use vertex_layout::VertexLayout;

use core::hash::{Hash, Hasher};

use crate::format::Format;
use crate::layout::attribute::Attribute;
use crate::layout::open_copy::open_copy;

/// How the elements of one buffer are laid out.
///
/// Making a layout checks nothing: what is legal depends on the shader and on how it fetches, so
/// the checks run when the two meet.
///
/// ```
/// # use vertex_pull_runtime::{Attribute, Format, Layout, StepMode};
/// const SPRITE: Layout = Layout::new(
///     12,
///     StepMode::Instance,
///     &[
///         Attribute::new(0, Format::Float32x2, 0),
///         Attribute::new(1, Format::Unorm8x4, 8),
///     ],
/// );
///
/// let moved = SPRITE.at_location(4);
/// assert!(moved.attributes().map(|a| a.location()).eq([4, 5]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    pub(crate) stride: u32,
    pub(crate) step: StepMode,
    /// The name of the struct, if it steps by vertex only because it has no `step`.
    pub(crate) stepless: Option<&'static str>,
    pub(crate) divisor: u32,
    /// As they were given: [`Self::attribute`] moves their locations.
    attributes: &'a [Attribute],
    /// The location `.0` of `attributes` stands for `.1`. A `const fn` cannot make a new slice.
    moved: (u32, u32),
    /// The layouts of the meshes, if this is a pool. It then has no attributes of its own.
    pub(crate) pool: Option<&'a [Self]>,
    pub(crate) per_mesh: bool,
    pub(crate) placed: bool,
}

open_copy! {
    /// Every field of a [`Layout`].
    LayoutFields for Layout<'a> {
        stride: u32,
        step: StepMode,
        stepless: Option<&'static str>,
        divisor: u32,
        attributes: &'a [Attribute],
        moved: (u32, u32),
        pool: Option<&'a [Layout<'a>]>,
        per_mesh: bool,
        placed: bool,
    }
}

/// `layout` with other attributes, and so with their lifetime. Their locations are not moved.
#[must_use]
pub const fn with_attributes<'a>(layout: Layout<'_>, attributes: &'a [Attribute]) -> Layout<'a> {
    Layout {
        stride: layout.stride,
        step: layout.step,
        stepless: layout.stepless,
        divisor: layout.divisor,
        attributes,
        moved: (0, 0),
        pool: None,
        per_mesh: layout.per_mesh,
        placed: layout.placed,
    }
}

/// The pool `layout` with other layouts for its meshes, and so with their lifetime.
#[must_use]
pub const fn with_pool_layouts<'a>(layout: Layout<'_>, layouts: &'a [Layout<'a>]) -> Layout<'a> {
    Layout {
        moved: layout.moved,
        pool: Some(layouts),
        ..with_attributes(layout, &[])
    }
}

impl<'a> Layout<'a> {
    /// The layout of a slot that holds no buffer.
    pub const EMPTY: Layout<'static> = Layout::new(0, StepMode::Vertex, &[]);

    /// Elements that are `stride` bytes apart. A stride of 0 repeats the first element.
    #[must_use]
    pub const fn new(stride: u32, step: StepMode, attributes: &'a [Attribute]) -> Self {
        Self {
            stride,
            step,
            stepless: None,
            divisor: 1,
            attributes,
            moved: (0, 0),
            pool: None,
            per_mesh: false,
            placed: false,
        }
    }

    /// A pool, whose meshes each have one of `layouts`: `pool(..)` in the macro.
    ///
    /// The result has no stride and no attributes of its own.
    ///
    /// ```
    /// # use vertex_pull_runtime::{Format, Layout};
    /// let positions = [Layout::single(Format::Float32x3), Layout::single(Format::Snorm16x3)];
    /// let tints = Layout::single(Format::Unorm8x4).at_location(1);
    /// let buffers = [Layout::pool(&positions), tints.per_mesh()];
    ///
    /// assert_eq!(buffers[0].pool_layouts(), Some(&positions[..]));
    /// assert!(buffers[1].is_per_mesh());
    /// ```
    #[must_use]
    pub const fn pool(layouts: &'a [Self]) -> Self {
        with_pool_layouts(Layout::EMPTY, layouts)
    }

    /// Gives the buffer one element for each mesh of a pool: `per_mesh(..)` in the macro. A vertex
    /// reads the element at its mesh's id, whatever the step mode and the divisor. Another vertex
    /// buffer must be a [pool](Self::pool).
    #[must_use]
    pub const fn per_mesh(mut self) -> Self {
        self.per_mesh = true;
        self.placed = false;
        self.with_step(StepMode::Vertex)
    }

    /// Gives the buffer one element for each placement of a pool's meshes: `placed(..)` in the macro.
    /// It steps by instance. Another vertex buffer must be a [pool](Self::pool).
    ///
    /// ```
    /// # use vertex_pull_runtime::{Format, Layout, StepMode};
    /// let offsets = Layout::single(Format::Float32x3).at_location(1).placed();
    /// assert!(offsets.is_placed());
    /// assert_eq!(offsets.step(), StepMode::Instance);
    /// ```
    #[must_use]
    pub const fn placed(mut self) -> Self {
        self.per_mesh = false;
        self.placed = true;
        self.with_step(StepMode::Instance)
    }

    /// The layouts that the meshes may have, if this is a [pool](Self::pool).
    #[must_use]
    pub const fn pool_layouts(&self) -> Option<&'a [Self]> {
        self.pool
    }

    /// Whether the buffer has one element [for each mesh](Self::per_mesh) of a pool.
    #[must_use]
    pub const fn is_per_mesh(&self) -> bool {
        self.per_mesh
    }

    /// Whether the buffer has one element [for each placement](Self::placed).
    #[must_use]
    pub const fn is_placed(&self) -> bool {
        self.placed
    }

    /// Whether a pool was given what only the layouts of its meshes can have.
    pub(crate) const fn is_changed_pool(&self) -> bool {
        let fields = (
            self.stride,
            self.step,
            self.divisor,
            self.moved,
            self.per_mesh || self.placed,
        );
        !matches!(fields, (0, StepMode::Vertex, 1, (0, 0), false))
    }

    /// Bare values of one format, one for each vertex, at location 0.
    #[must_use]
    pub const fn single(format: Format) -> Layout<'static> {
        static SINGLES: [[Attribute; 1]; Format::ALL.len()] = {
            let mut singles = [[Attribute::new(0, Format::Uint8, 0)]; Format::ALL.len()];
            let mut i = 0;
            while i < singles.len() {
                singles[i][0].format = Format::ALL[i];
                i += 1;
            }
            singles
        };
        Layout::new(format.size(), StepMode::Vertex, &SINGLES[format as usize])
    }

    /// Moves all locations by the same amount, so that the lowest is `location`.
    #[must_use]
    pub const fn at_location(mut self, location: u32) -> Self {
        let mut lowest = u32::MAX;
        let mut rest = self.attributes;
        while let [attribute, tail @ ..] = rest {
            if attribute.location < lowest {
                lowest = attribute.location;
            }
            rest = tail;
        }
        self.moved = (lowest, location);
        self
    }

    /// Changes the stride, as for one attribute of an interleaved buffer.
    ///
    /// ```
    /// # use vertex_pull_runtime::{Attribute, Format, Layout, StepMode};
    /// let positions = Layout::single(Format::Float32x3).with_stride(32);
    /// let attributes = [Attribute::new(0, Format::Float32x3, 0)];
    /// assert_eq!(positions, Layout::new(32, StepMode::Vertex, &attributes));
    /// ```
    #[must_use]
    pub const fn with_stride(mut self, stride: u32) -> Self {
        self.stride = stride;
        self
    }

    /// Changes the step mode. [`StepMode::Vertex`] also sets the divisor back to 1, so call
    /// [`Self::with_divisor`] afterwards.
    #[must_use]
    pub const fn with_step(mut self, step: StepMode) -> Self {
        self.step = step;
        self.stepless = None;
        if matches!(step, StepMode::Vertex) {
            self.divisor = 1;
        }
        self
    }

    /// Makes `divisor` vertices or instances in a row share an element, as the step mode says.
    ///
    /// ```
    /// # use vertex_pull_runtime::{Format, Layout};
    /// // One colour for each triangle: the element is `vertex_index / 3`.
    /// const FACE_COLORS: Layout = Layout::single(Format::Unorm8x4).with_divisor(3);
    /// ```
    #[must_use]
    pub const fn with_divisor(mut self, divisor: u32) -> Self {
        self.divisor = divisor;
        self
    }

    /// The distance between elements, in bytes.
    #[must_use]
    pub const fn stride(&self) -> u32 {
        self.stride
    }

    /// Which index picks the element.
    #[must_use]
    pub const fn step(&self) -> StepMode {
        self.step
    }

    /// How many vertices or instances in a row share an element.
    #[must_use]
    pub const fn divisor(&self) -> u32 {
        self.divisor
    }

    /// The number of attributes.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.attributes.len()
    }

    /// Whether there are no attributes, so that the slot needs no buffer. A pool is never empty.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.attributes.is_empty() && self.pool.is_none()
    }

    /// One attribute, for `const` code, which cannot use [`Self::attributes`].
    ///
    /// # Panics
    ///
    /// If `index` is not below [`Self::len`].
    #[must_use]
    pub const fn attribute(&self, index: usize) -> Attribute {
        let mut attribute = self.attributes[index];
        // A location that saturates is past the limit, and the link says so.
        attribute.location = (attribute.location - self.moved.0).saturating_add(self.moved.1);
        attribute
    }

    /// The attributes, in the order they were given.
    #[must_use]
    pub fn attributes(&self) -> impl ExactSizeIterator<Item = Attribute> + Clone + use<'a> {
        let layout = *self;
        (0..self.len()).map(move |index| layout.attribute(index))
    }

    /// Where the last attribute ends, in bytes: all that a buffer's last element need hold.
    #[must_use]
    pub const fn extent(&self) -> u64 {
        let mut extent = 0;
        let mut rest = self.attributes;
        while let [attribute, tail @ ..] = rest {
            let end = attribute.end();
            if end > extent {
                extent = end;
            }
            rest = tail;
        }
        extent
    }

    /// The first attribute of the field [called](Attribute::is_called) `name`.
    pub(crate) const fn field(&self, name: &str) -> Option<Attribute> {
        let mut rest = self.attributes;
        while let [attribute, tail @ ..] = rest {
            if attribute.is_called(name) {
                return Some(self.attribute(self.len() - rest.len()));
            }
            rest = tail;
        }
        None
    }

    fn key(&self) -> (u32, StepMode, u32, usize, Option<&'a [Self]>, [bool; 2]) {
        (
            self.stride,
            self.step,
            self.divisor,
            self.len(),
            self.pool,
            [self.per_mesh, self.placed],
        )
    }
}

impl PartialEq for Layout<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key() && self.attributes().eq(other.attributes())
    }
}

impl Eq for Layout<'_> {}

impl Hash for Layout<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
        for attribute in self.attributes() {
            attribute.hash(state);
        }
    }
}
