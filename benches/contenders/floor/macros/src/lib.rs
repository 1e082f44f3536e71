use proc_macro::TokenStream;

#[proc_macro_derive(Nothing)]
pub fn derive(input: TokenStream) -> TokenStream {
    let name = syn::parse_macro_input!(input as syn::DeriveInput).ident;
    quote::quote!(impl #name {}).into()
}
