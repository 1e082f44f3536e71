//! The body of every version's `buffer_layout!`.

#[macro_export]
#[doc(hidden)]
macro_rules! __buffer_layout {
    ($glue:ident, $layout:expr) => {
        const {
            $crate::$glue::__private::buffer_layout(
                &$layout,
                &const { $crate::$glue::__private::attributes(&$layout) },
            )
        }
    };
}
