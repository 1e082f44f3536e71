//! Writes the `impl` of `Pack`.

use std::iter;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Ident;
use syn::spanned::Spanned;

use super::check::FieldGroup;
use super::describe::{self, allow_deprecated, krate, option};
use super::parse::{Field, Item, name};
use super::values::{Bits, Range};

pub(super) fn implementation(item: &Item, groups: &[FieldGroup]) -> TokenStream {
    let krate = krate(item);
    let name = item.name;
    let stride = option(item.options.stride.as_ref());
    let prelude = quote!(use #krate::__private::Lacks as _;);
    let fields = groups.iter().map(|group| field(item, group));
    let layout = describe::layout(
        item,
        groups,
        &prelude,
        &quote!(Packed { stride: #stride }),
        fields,
    );

    let packer = Ident::new("__packer", Span::mixed_site());
    let unpacker = Ident::new("__unpacker", Span::mixed_site());
    let measurer = Ident::new("__measurer", Span::mixed_site());
    let mut ranged = TokenStream::new();
    let mut packs = TokenStream::new();
    let mut unpacks = TokenStream::new();
    let mut members = Vec::new();
    for group in groups {
        let clamps = group.first.options.keys.get("clamp").is_some();
        packs.extend(clamps.then(|| quote!(#packer.set_clamping(true);)));
        for field in fields_of(group) {
            let member = &field.member;
            let codec = codec(item, group, field);
            let local = format_ident!("__field{}", members.len(), span = Span::mixed_site());
            // A reference to a field of a `repr(packed)` struct could be misaligned.
            let value = if item.is_repr_packed {
                quote!({ self.#member })
            } else {
                quote!(self.#member)
            };
            packs.extend(quote!((#codec.pack)(&#value, #packer);));
            if matches!(field.options.range, Some(Range::Mesh)) || field.options.grid.is_some() {
                let ty = field.ty;
                ranged
                    .extend(quote!(#krate::__private::Probe::<#ty>::MEASURE(&#value, #measurer);));
            }
            unpacks.extend(quote!(let #local = (#codec.unpack)(#unpacker);));
            members.push(quote!(#member: #local));
        }
        if group.first.options.format.is_some() {
            packs.extend(quote!(#packer.end_attribute();));
            unpacks.extend(quote!(#unpacker.end_attribute();));
        }
        packs.extend(clamps.then(|| quote!(#packer.set_clamping(false);)));
    }
    for Field {
        member,
        ty,
        options,
    } in &item.fields
    {
        if options.keys.get("skip").is_some() {
            members.push(
                quote_spanned!(ty.span()=> #member: <#ty as ::core::default::Default>::default()),
            );
        }
    }

    let allow = allow_deprecated(item);
    let measure_fields = (!ranged.is_empty()).then(|| {
        quote! {
            #[inline]
            fn measure_fields(&self, #measurer: &mut #krate::__private::Measurer<'_>) {
                #prelude
                #ranged
            }
        }
    });
    let fixed_ranges = ranged
        .is_empty()
        .then(|| quote!(#[automatically_derived] #allow impl #krate::FixedRanges for #name {}));
    quote! {
        #fixed_ranges

        #[automatically_derived]
        #allow
        impl #krate::Pack for #name {
            type Bytes = [::core::primitive::u8; {
                <#name as #krate::Pack>::PACKED_LAYOUT.stride() as ::core::primitive::usize
            }];

            const PACKED_LAYOUT: #krate::Layout<'static> = #layout;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn pack_fields(&self, #packer: &mut #krate::__private::Packer<'_>) {
                #prelude
                #packs
            }

            #measure_fields

            #[inline]
            fn unpack_fields(#unpacker: &mut #krate::__private::Unpacker<'_>) -> Self {
                #prelude
                #unpacks
                Self { #(#members),* }
            }
        }
    }
}

pub(super) fn stand_in(item: &Item, errors: &TokenStream) -> TokenStream {
    let krate = krate(item);
    let name = item.name;
    let allow = allow_deprecated(item);
    let (impl_generics, type_generics, where_clause) = item.generics.split_for_impl();
    quote! {
        #allow
        impl #impl_generics #krate::FixedRanges for #name #type_generics #where_clause {}

        #allow
        impl #impl_generics #krate::Pack for #name #type_generics #where_clause {
            type Bytes = [::core::primitive::u8; 0];
            const PACKED_LAYOUT: #krate::Layout<'static> = { #errors };
            fn pack_fields(&self, _: &mut #krate::__private::Packer<'_>) {}
            fn unpack_fields(_: &mut #krate::__private::Unpacker<'_>) -> Self {
                ::core::unreachable!()
            }
        }
    }
}

fn fields_of<'a>(group: &FieldGroup<'a>) -> impl Iterator<Item = &'a Field<'a>> {
    iter::once(group.first).chain(group.covered)
}

/// The runtime's `Field`.
fn field(item: &Item, group: &FieldGroup) -> TokenStream {
    let krate = krate(item);
    let vp = quote!(#krate::__private);
    let ty = group.first.ty;
    let reading = if let Some(target) = target(item, group.first) {
        let types = fields_of(group).map(|field| field.ty);
        quote! {
            #vp::Reading::Converted(#vp::Conversion {
                shapes: &[#(#vp::Probe::<#types>::SHAPE),*],
                target: #vp::Target::#target,
            })
        }
    } else {
        let probe = quote!(#vp::Probe::<#ty>);
        quote!(#vp::stored_as_it_is(#probe::FORMAT, #probe::SHAPE, &#probe::COPY_BYTES))
    };
    describe::field(item, group, &reading, |Field { member, ty, .. }| {
        let name = name(member);
        quote!(#vp::Place { name: #name, offset: 0, size: ::core::mem::size_of::<#ty>() })
    })
}

/// The variant of the runtime's `Target`, unless the field is stored as it is.
fn target(item: &Item, field: &Field) -> Option<TokenStream> {
    let krate = krate(item);
    let vp = quote!(#krate::__private);
    let options = &field.options;
    if let Some(formats) = &options.format {
        return Some(if formats.frame().is_some() {
            quote!(Frame)
        } else {
            let formats = describe::formats(item, formats);
            quote!(Formats #formats)
        });
    }
    let bits = match options.bits.as_ref()? {
        Bits::All(width) => quote!(All(#width)),
        Bits::Each(widths) => quote!(Each(&[#(#widths),*])),
    };
    let range = options.range.as_ref().map(|range| match range {
        Range::Mesh => quote!(#vp::Spread::Mesh),
        Range::Fixed {
            start,
            end,
            inclusive,
        } => {
            let [start, end] = [start, end].map(as_f32);
            quote!(#vp::Spread::Fixed(#vp::Range::new(#start, #end, #inclusive)))
        }
    });
    let grid = options.grid.as_ref().map(as_f32);
    let spread = option(range.or(grid.map(|step| quote!(#vp::Spread::Grid(#step)))));
    Some(quote!(Bits(#vp::Bits::#bits, #spread)))
}

/// A step, or an end of a range, may be a number of any type.
fn as_f32(number: impl ToTokens) -> TokenStream {
    quote!((#number) as ::core::primitive::f32)
}

/// The runtime's `Codec` of one field of `group`.
fn codec(item: &Item, group: &FieldGroup, field: &Field) -> TokenStream {
    let krate = krate(item);
    let ty = field.ty;
    let probe = quote!(#krate::__private::Probe::<#ty>);
    let options = &group.first.options;
    let codecs = if options.format.is_some() || options.bits.is_some() {
        quote!(#probe::CONVERT)
    } else {
        quote!(#probe::COPY_NUMBERS, #probe::COPY_BYTES)
    };
    quote!(const { #krate::__private::Codec::first(&[#codecs]) })
}
