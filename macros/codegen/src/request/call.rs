//! One call of any front end: a shader, and what is asked of each of its pipelines.

use super::Request;
use super::input::Input;
use super::values::Adjustment;

/// A call of the macro or of `compile`, or a module of a build script.
#[derive(Clone, Debug)]
pub struct Call<L = (), G = ()> {
    /// The files and texts that are joined into the shader.
    pub inputs: Vec<Input>,
    /// One for each of `pipelines`, or else the only one.
    pub requests: Vec<Request<L, G>>,
}

impl<L: Clone, G: Clone> Call<L, G> {
    /// The call whose `outer` options apply to each of its `pipelines`, if it has any.
    #[must_use]
    pub fn new(inputs: Vec<Input>, outer: Request<L, G>, pipelines: &[Request<L, G>]) -> Self {
        // A binding has one entry in all pipelines, whichever of them describes it.
        let shared = pipelines
            .iter()
            .flat_map(|it| &it.adjustments)
            .filter(|it| !matches!(it.1, Adjustment::Visibility(_)));
        let complete = |own: &Request<L, G>| {
            let mut request = own.clone().within(outer.clone());
            request.adjustments.extend(shared.clone().cloned());
            request
        };
        let requests = match pipelines {
            [] => vec![outer],
            _ => pipelines.iter().map(complete).collect(),
        };
        Self { inputs, requests }
    }
}
