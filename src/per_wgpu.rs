//! Gives a generated module one submodule for each enabled version of wgpu.
//!
//! The generator cannot know which versions are enabled, because a build script has other features
//! than the crate that includes its output. So the generator writes the items once, inside
//! `per_wgpu!`. Enabling another version only ever adds a submodule.

/// Puts the items in a submodule for each version, where `wgpu` and `glue` are that version's.
///
/// The items follow `#![reexport(super::lit::{Group0}, ..)]`, which takes `Group0` from the submodule
/// for the same version in `lit`.
#[macro_export]
#[doc(hidden)]
macro_rules! __per_wgpu {
    ($($items:tt)*) => {
        $crate::__private::if_wgpu_29! { $crate::__wgpu_module! { wgpu_29 $($items)* } }
        $crate::__private::if_wgpu_30! { $crate::__wgpu_module! { wgpu_30 $($items)* } }
        $crate::__private::if_wgpu_31! { $crate::__wgpu_module! { wgpu_31 $($items)* } }
    };
}

#[macro_export]
#[doc(hidden)]
macro_rules! __wgpu_module {
    (
        $version:ident
        #![reexport($($($path:ident ::)+ { $($name:ident),* $(,)? }),* $(,)?)]
        $($items:tt)*
    ) => {
        #[doc = ::core::concat!(
            "The bind groups and buffers, for `vertex_pull::", ::core::stringify!($version), "`."
        )]
        pub mod $version {
            use $crate::$version::{self as glue, __private::{Vec as __Vec, wgpu}};

            $(pub use $($path::)+ $version::{$($name),*};)*

            $($items)*
        }
    };
}

#[macro_export]
#[doc(hidden)]
macro_rules! __keep {
    ($($input:tt)*) => { $($input)* };
}

#[macro_export]
#[doc(hidden)]
macro_rules! __discard {
    ($($input:tt)*) => {};
}

// Each of these macros keeps its input if that feature of this crate is on.
#[cfg(not(feature = "wgpu-29"))]
pub use __discard as if_wgpu_29;
#[cfg(not(feature = "wgpu-30"))]
pub use __discard as if_wgpu_30;
#[cfg(not(feature = "wgpu-31"))]
pub use __discard as if_wgpu_31;
#[cfg(feature = "wgpu-29")]
pub use __keep as if_wgpu_29;
#[cfg(feature = "wgpu-30")]
pub use __keep as if_wgpu_30;
#[cfg(feature = "wgpu-31")]
pub use __keep as if_wgpu_31;
