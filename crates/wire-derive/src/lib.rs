//! The derive that states a binary layout once, for reading and writing.
//!
//! `arwic-wire` re-exports it and documents its attributes.

mod field;
mod layout;

use layout::Layout;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DataEnum, DeriveInput, Error, Expr, Result, Type, parse_macro_input};

/// Implements `arwic_wire::Wire` for a struct or a tagged enum.
#[proc_macro_derive(Wire, attributes(wire))]
pub fn derive_wire(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(&parse_macro_input!(input as DeriveInput)).unwrap_or_else(Error::into_compile_error).into()
}

/// Implements `arwic_wire::Tagged` for an enum whose variants all have a tag.
#[proc_macro_derive(Tagged, attributes(wire))]
pub fn derive_tagged(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand_tagged(&parse_macro_input!(input as DeriveInput)).unwrap_or_else(Error::into_compile_error).into()
}

fn expand_tagged(input: &DeriveInput) -> Result<TokenStream> {
    let untagged = || Error::new_spanned(&input.ident, "expected an enum whose variants all have a tag");
    let Data::Enum(data) = &input.data else { return Err(untagged()) };
    let ids =
        data.variants.iter().map(|v| variant_id(v)?.ok_or_else(untagged)).collect::<Result<Vec<_>>>()?;
    let variants: Vec<_> = data.variants.iter().map(|v| &v.ident).collect();
    let name = &input.ident;
    Ok(quote! {
        #[automatically_derived]
        impl ::arwic_wire::Tagged for #name {
            const TAGS: &[u32] = &[#(#ids),*];
            fn tag(&self) -> u32 { match self { #(Self::#variants { .. } => #ids,)* } }
            fn name_of(tag: u32) -> Option<&'static str> {
                match tag { #(#ids => Some(stringify!(#variants)),)* _ => None }
            }
        }
    })
}

fn expand(input: &DeriveInput) -> Result<TokenStream> {
    let (read, write_arms) = match &input.data {
        Data::Struct(data) => {
            let layout = Layout::parse(&data.fields)?;
            let (pattern, write) = (layout.pattern(&quote!(Self)), layout.write());
            (layout.read(&quote!(Self)), quote!(#pattern => { #write }))
        }
        Data::Enum(data) => expand_enum(input, data)?,
        Data::Union(_) => return Err(Error::new_spanned(input, "a union has no wire layout")),
    };
    let name = &input.ident;
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        #[allow(unused_variables, clippy::needless_question_mark)]
        impl #generics ::arwic_wire::Wire for #name #arguments #bounds {
            fn read(__r: &mut ::arwic_wire::Reader<'_>) -> ::arwic_wire::Result<Self> { #read }
            fn write(&self, __w: &mut ::arwic_wire::Writer) { match self { #write_arms } }
        }
    })
}

fn expand_enum(input: &DeriveInput, data: &DataEnum) -> Result<(TokenStream, TokenStream)> {
    let mut tag: Option<Type> = None;
    let mut text_form: Option<Expr> = None;
    field::each_attribute(&input.attrs, |meta| {
        if meta.path.is_ident("tag") {
            tag = Some(meta.value()?.parse()?);
        } else if meta.path.is_ident("text") {
            text_form = Some(meta.value()?.parse()?);
        } else {
            return Err(meta.error("expected `tag = TYPE` or `text = FORM`"));
        }
        Ok(())
    })?;
    let tag = tag.ok_or_else(|| Error::new_spanned(&input.ident, "an enum needs #[wire(tag = TYPE)]"))?;
    let choose_reading = text_form.as_ref().map(|form| quote!(__r.choose_text_form(#form);));
    let name = input.ident.to_string();
    let mut fallback = quote!(Err(__r.unknown(__at, #name, __tag as u64)));
    let mut reads = TokenStream::new();
    let mut writes = TokenStream::new();
    for variant in &data.variants {
        let ident = &variant.ident;
        let path = quote!(Self::#ident);
        let Some(id) = variant_id(variant)? else {
            fallback = quote!(Ok(#path(__tag)));
            writes.extend(quote!(#path(tag) => __w.write(tag),));
            continue;
        };
        let layout = Layout::parse(&variant.fields)?;
        let (read, pattern, write) = (layout.read(&path), layout.pattern(&path), layout.write());
        reads.extend(quote!(#id => { #read }));
        writes.extend(quote!(#pattern => { __w.write::<#tag>(&#id); #write }));
    }
    let read = quote! {
        #choose_reading
        let __at = __r.position();
        let __tag: #tag = __r.read()?;
        match __tag { #reads _ => #fallback }
    };
    Ok((read, writes))
}

/// The variant's tag value, or `None` for the one that takes every other value.
fn variant_id(variant: &syn::Variant) -> Result<Option<Expr>> {
    let mut id = variant.discriminant.as_ref().map(|(_, value)| value.clone());
    let mut other = false;
    field::each_attribute(&variant.attrs, |meta| {
        if meta.path.is_ident("id") {
            id = Some(meta.value()?.parse()?);
        } else if meta.path.is_ident("other") {
            other = true;
        } else {
            return Err(meta.error("expected `id = VALUE` or `other`"));
        }
        Ok(())
    })?;
    if id.is_some() == other {
        return Err(Error::new_spanned(&variant.ident, "give either `id = VALUE` or `other`"));
    }
    Ok(id)
}
