//! When one buffer may stand at two bindings.
//!
//! A buffer that a shader writes cannot be bound read-only as well, whatever the ranges. Two
//! writable bindings of one buffer work natively, but a browser refuses them if they overlap.

use alloc::string::String;
use core::ops::Range;

use crate::refusal::{Refusal, refuse};

/// How a buffer is bound.
#[derive(Clone, Debug)]
pub(crate) struct BufferUse {
    pub(crate) is_writable: bool,
    /// The bytes of the binding. `None` if a dynamic offset moves them.
    pub(crate) bytes: Option<Range<u64>>,
}

/// Checks two uses of the same buffer. `names` gives what a message calls each.
pub(crate) fn check_pair(
    label: &str,
    [a, b]: [&BufferUse; 2],
    is_browser: bool,
    names: &dyn Fn() -> [String; 2],
) -> Result<(), Refusal> {
    if a.is_writable != b.is_writable {
        let [a, b] = names();
        refuse!(
            Buffer(label),
            "{a} and {b} are the same `wgpu::Buffer`, but only one of them is writable, and wgpu \
             forbids that whatever the ranges. Use two buffers, or read through the writable \
             binding: a `load` and a `store` accessor can share one slot."
        );
    }
    if let (Some(first), Some(second)) = (&a.bytes, &b.bytes)
        && is_browser
        && a.is_writable
        && first.start < second.end
        && second.start < first.end
    {
        let [a, b] = names();
        refuse!(
            Buffer(label),
            "{a} and {b} write to the same `wgpu::Buffer` through bindings of bytes {first:?} and \
             {second:?}, and browsers forbid that overlap. A binding starts at a multiple of \
             `min_storage_buffer_offset_alignment`: start the later slice at one, or use two buffers."
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    // The device tests have no browser.
    #[test]
    fn writable_bindings_may_overlap_only_natively() {
        let check = |second: Range<u64>, is_browser| {
            let [a, b] = [0..100, second].map(|bytes| BufferUse {
                is_writable: true,
                bytes: Some(bytes),
            });
            check_pair("job.wgsl", [&a, &b], is_browser, &|| {
                ["buffer 0", "buffer 1"].map(String::from)
            })
        };
        assert_eq!(check(0..200, false), Ok(()));
        assert_eq!(check(100..200, true), Ok(()));
        let Err(Refusal::Buffer(message)) = check(0..200, true) else {
            panic!("a browser refuses the overlap");
        };
        assert!(message.contains("buffer 0 and buffer 1"), "{message}");
        assert!(message.contains("bytes 0..100 and 0..200"), "{message}");
    }
}
