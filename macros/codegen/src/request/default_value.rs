//! The values of the option `defaults`.

/// The value of an input that no attribute feeds: a number, a vector, or the columns of a matrix.
///
/// An integer suits any input whose type can hold it. A float suits only a float input.
///
/// ```
/// # use vertex_pull_codegen::Options;
/// let options = Options::new()
///     .defaults("color", [1, 1, 1, 1])
///     .defaults("roughness", 0.5)
///     .defaults("uv_transform", [[1.0, 0.0], [0.0, 1.0]]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DefaultValue {
    pub(crate) numbers: Vec<Number>,
}

/// One component of a [`DefaultValue`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// Written without a point.
    Integer(i64),
    /// The bits of an `f64`, which itself is not `Eq`.
    Float(u64),
}

/// The value with these components. A function, so that it is no part of the public API.
#[must_use]
pub fn default_value(numbers: Vec<Number>) -> DefaultValue {
    DefaultValue { numbers }
}

impl From<i32> for DefaultValue {
    fn from(number: i32) -> Self {
        default_value(vec![Number::Integer(number.into())])
    }
}

impl From<u32> for DefaultValue {
    fn from(number: u32) -> Self {
        default_value(vec![Number::Integer(number.into())])
    }
}

impl From<f32> for DefaultValue {
    fn from(number: f32) -> Self {
        f64::from(number).into()
    }
}

impl From<f64> for DefaultValue {
    fn from(number: f64) -> Self {
        default_value(vec![Number::Float(number.to_bits())])
    }
}

impl<T: Into<Self>, const N: usize> From<[T; N]> for DefaultValue {
    fn from(parts: [T; N]) -> Self {
        default_value(
            parts
                .into_iter()
                .flat_map(|part| part.into().numbers)
                .collect(),
        )
    }
}
