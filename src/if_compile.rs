//! Gives a generated module its `reload` and `compile` only if the feature `compile` is on.

#[cfg(feature = "compile")]
#[macro_export]
#[doc(hidden)]
macro_rules! __if_compile {
    ($($items:tt)*) => { $($items)* };
}

#[cfg(not(feature = "compile"))]
#[macro_export]
#[doc(hidden)]
macro_rules! __if_compile {
    ($($items:tt)*) => {};
}
