//! What one call asks for, whichever front end it came through.

pub(crate) mod default_value;
pub(crate) mod input;
#[cfg(any(feature = "build", feature = "compile"))]
pub(crate) mod options;
#[cfg(any(feature = "build", feature = "compile"))]
pub(crate) mod owned;
pub(crate) mod settings;

use crate::request::settings::{Accessors, Adjustment, Settings};

/// The options of a call, or of one of its `pipelines`.
///
/// `L` is a layout and `G` is another shader, as the front end has them: values, or Rust tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request<L, G> {
    /// The options that hold no layout.
    pub settings: Settings,
    /// The vertex buffers, unless they are the types that are named like the input structs.
    pub buffers: Option<Vec<L>>,
    /// The slots after the vertex buffers.
    pub accessed: Vec<(Accessors, L)>,
    /// The bind groups that take their layout from another shader, by index.
    pub groups: Vec<(u32, G)>,
}

/// Everything that is asked of one pipeline.
#[derive(Clone, Debug)]
pub struct PipelineRequest<L, G> {
    /// `None` if the call has no `pipelines`.
    pub name: Option<String>,
    /// Its own options, completed by the outer ones.
    pub request: Request<L, G>,
    /// Whether the buffers are the outer ones, which only a pipeline with a vertex stage takes.
    pub inherits_buffers: bool,
}

impl<L, G> Default for Request<L, G> {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            buffers: None,
            accessed: Vec::new(),
            groups: Vec::new(),
        }
    }
}

impl<L, G> Request<L, G> {
    /// The same request, with each layout and each shader in another form.
    pub fn map<'a, M, H>(
        &'a self,
        layout: impl Fn(&'a L) -> M,
        group: impl Fn(&'a G) -> H,
    ) -> Request<M, H> {
        let accessed = self.accessed.iter();
        Request {
            settings: self.settings.clone(),
            buffers: self
                .buffers
                .as_ref()
                .map(|all| all.iter().map(&layout).collect()),
            accessed: accessed
                .map(|(names, it)| (names.clone(), layout(it)))
                .collect(),
            groups: self
                .groups
                .iter()
                .map(|(index, it)| (*index, group(it)))
                .collect(),
        }
    }
}

impl<L: Clone, G: Clone> Request<L, G> {
    /// The request of each of `pipelines`, or of the only pipeline if there are none.
    #[must_use]
    pub fn for_each(self, pipelines: &[(String, Self)]) -> Vec<PipelineRequest<L, G>> {
        if pipelines.is_empty() {
            return vec![PipelineRequest {
                name: None,
                request: self,
                inherits_buffers: false,
            }];
        }
        let each = pipelines.iter().map(|(name, own)| {
            let mut request = own.clone().within(&self);
            // A binding has one entry in all pipelines, whichever of them describes it.
            let adjustments = &mut request.settings.adjustments;
            for other in pipelines
                .iter()
                .flat_map(|(_, other)| &other.settings.adjustments)
            {
                if !matches!(other.1, Adjustment::Visibility(_)) {
                    adjustments.push(other.clone());
                }
            }
            PipelineRequest {
                name: Some(name.clone()),
                request,
                inherits_buffers: own.buffers.is_none(),
            }
        });
        each.collect()
    }

    fn within(self, outer: &Self) -> Self {
        let is_replaced = |outer: &Accessors| {
            let slot_loads = self
                .settings
                .slot_loads
                .iter()
                .map(|(name, _)| name.as_str());
            let own = self.accessed.iter().flat_map(|(own, _)| own.functions());
            own.chain(slot_loads).any(|function| outer.has(function))
        };
        let mut outer_settings = outer.settings.clone();
        outer_settings
            .slot_loads
            .retain(|(name, _)| !self.accessed.iter().any(|(own, _)| own.has(name)));
        let accessed = outer
            .accessed
            .iter()
            .filter(|(names, _)| !is_replaced(names));
        let groups = outer
            .groups
            .iter()
            .filter(|outer| self.groups.iter().all(|own| own.0 != outer.0));
        Self {
            accessed: accessed.chain(&self.accessed).cloned().collect(),
            groups: groups.chain(&self.groups).cloned().collect(),
            settings: self.settings.within(&outer_settings),
            buffers: self.buffers.or_else(|| outer.buffers.clone()),
        }
    }
}
