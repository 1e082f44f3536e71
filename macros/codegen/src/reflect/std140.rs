//! Whether OpenGL reads a uniform at the offsets that WGSL gives it.
//!
//! naga declares a uniform's members in GLSL one after the other, under the `std140` rules. So it
//! loses the gaps of `@size` and `@align`, and GLSL pads each column of a matrix to 16 bytes.

use naga::{Handle, Module, Type, TypeInner, VectorSize};

/// Whether every number of a value of this type is at the same byte under `std140` as in WGSL.
pub(crate) fn agrees(module: &Module, ty: Handle<Type>) -> bool {
    alignment_and_size(module, ty).is_some()
}

/// The alignment and the size under `std140`, or `None` if a part lands elsewhere than in WGSL.
fn alignment_and_size(module: &Module, ty: Handle<Type>) -> Option<(u32, u32)> {
    let inner = &module.types[ty].inner;
    let size = inner.size(module.to_ctx());
    let lanes = |size| if size == VectorSize::Bi { 2 } else { 4 };
    match *inner {
        TypeInner::Vector {
            size: count,
            scalar,
        } => Some((lanes(count) * u32::from(scalar.width), size)),
        TypeInner::Matrix { rows, scalar, .. } => {
            let column = lanes(rows) * u32::from(scalar.width);
            (column >= 16).then_some((column, size))
        }
        TypeInner::Array { base, stride, .. } => {
            let (alignment, element) = alignment_and_size(module, base)?;
            let alignment = alignment.max(16);
            (element.next_multiple_of(alignment) == stride).then_some((alignment, size))
        }
        TypeInner::Struct { ref members, .. } => {
            let mut largest = 16;
            let mut end = 0_u32;
            for member in members {
                let (alignment, size) = alignment_and_size(module, member.ty)?;
                if end.next_multiple_of(alignment) != member.offset {
                    return None;
                }
                largest = alignment.max(largest);
                end = member.offset + size;
            }
            Some((largest, end.next_multiple_of(largest)))
        }
        _ => Some((size, size)),
    }
}
