//! The reading and the writing code of one list of fields.

use crate::field::{Field, Presence, Repeat, Word};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Expr, Fields, Ident, Result, Type};

pub(crate) struct Layout {
    fields: Vec<Field>,
    named: bool,
}

impl Layout {
    pub(crate) fn parse(source: &Fields) -> Result<Self> {
        let fields = source.iter().enumerate().map(|(i, f)| Field::parse(i, f)).collect::<Result<_>>()?;
        Ok(Self { fields, named: !matches!(source, Fields::Unnamed(_)) })
    }

    /// `Path { a, b }`, which serves both as a pattern that binds the fields and as an expression that builds them.
    pub(crate) fn pattern(&self, path: &TokenStream) -> TokenStream {
        let names = self.fields.iter().map(|f| &f.name);
        if self.named { quote!(#path { #(#names),* }) } else { quote!(#path(#(#names),*)) }
    }

    pub(crate) fn read(&self, path: &TokenStream) -> TokenStream {
        let mut code = TokenStream::new();
        let mut dispensable = false;
        for field in &self.fields {
            for word in &field.words {
                code.extend(self.read_word(word));
            }
            let (name, ty, mut value) = (&field.name, &field.ty, self.read_field(field));
            dispensable |= field.dispensable;
            if dispensable {
                value = quote!(__r.dispensable(|__r| Ok(#value))?);
            }
            code.extend(quote!(let #name: #ty = #value;));
            code.extend(field.pad.as_ref().map(|bytes| quote!(__r.take(#bytes)?;)));
            code.extend(field.align.then(|| quote!(__r.align();)));
        }
        let value = self.pattern(path);
        quote!(#code Ok(#value))
    }

    fn read_word(&self, Word { name: word, ty, value }: &Word) -> TokenStream {
        if value.is_some() || self.fields.iter().any(|f| f.is_counted_by(word)) {
            return quote!(let #word: #ty = __r.read()?;);
        }
        let masks = self.fields.iter().filter_map(|f| f.mask_in(word));
        let shifts = self.fields.iter().filter_map(|f| f.shift_in(word));
        quote! {
            let __at = __r.position();
            let #word: #ty = __r.read()?;
            let __claimed: #ty = 0 #(| #masks)* #(| <#ty>::MAX << #shifts)*;
            if #word & !__claimed != 0 {
                return Err(__r.unknown(__at, stringify!(#word), #word as u64));
            }
        }
    }

    fn read_field(&self, field: &Field) -> TokenStream {
        let codec = &field.codec;
        let value = match &field.repeat {
            Repeat::Once => quote!(__r.read_with::<#codec, _>()?),
            Repeat::Prefixed(count) => quote!(__r.read_with::<::arwic_wire::List<#count, #codec>, _>()?),
            Repeat::Counted(count) => {
                let count = self.over_references(count);
                quote!({ use ::arwic_wire::Count as _; __r.items::<#codec, _>((#count).to_len())? })
            }
            Repeat::HighBits { word, shift } => quote!(__r.items::<#codec, _>((#word >> #shift) as usize)?),
            Repeat::Rest => quote!(__r.rest::<#codec, _>()?),
        };
        let present = match &field.presence {
            Presence::Always => return value,
            Presence::Bit { word, mask } if field.is("bool") => return quote!(#word & (#mask) != 0),
            Presence::Bit { word, mask } => quote!(#word & (#mask) != 0),
            Presence::When(condition) => self.over_references(condition),
            Presence::Trailing => quote!(!__r.is_empty()),
        };
        if field.is("Option") {
            quote!(if #present { Some(#value) } else { None })
        } else {
            quote!(if #present { #value } else { Default::default() })
        }
    }

    /// Writing sees fields as references, so an expression must see them that way when reading too.
    fn over_references(&self, expression: &Expr) -> TokenStream {
        let tokens = expression.to_token_stream();
        let all = self.fields.iter().flat_map(|f| f.words.iter().map(|word| &word.name).chain([&f.name]));
        let used = all.filter(|name| mentions(tokens.clone(), name));
        quote!(({ #(let #used = &#used;)* #expression }))
    }

    pub(crate) fn write(&self) -> TokenStream {
        let mut code = TokenStream::new();
        for field in &self.fields {
            for Word { name: word, ty, value } in &field.words {
                let value = value
                    .as_ref()
                    .map_or_else(|| self.computed(word, ty, &quote!(0)), |value| quote!((#value)));
                code.extend(quote!(let #word: &#ty = &#value; __w.write(#word);));
            }
            let (name, ty) = (&field.name, &field.ty);
            if self.fields.iter().any(|f| f.mask_in(name).is_some() || f.is_counted_by(name)) {
                let value = self.computed(name, ty, &quote!(*#name));
                code.extend(quote!(let #name: &#ty = &#value;));
            }
            code.extend(field.written_as.as_ref().map(|value| quote!(let #name: &#ty = &#value;)));
            code.extend(write_field(field));
            code.extend(field.pad.as_ref().map(|bytes| quote!(__w.zeros(#bytes);)));
            code.extend(field.align.then(|| quote!(__w.align();)));
        }
        code
    }

    /// The value of a count or flags word, from the fields that depend on it.
    fn computed(&self, word: &Ident, ty: &Type, stored: &TokenStream) -> TokenStream {
        if let Some(list) = self.fields.iter().find(|f| f.is_counted_by(word)) {
            let name = &list.name;
            let len = if list.is("Option") {
                quote!(#name.as_ref().map_or(0, Vec::len))
            } else {
                quote!(#name.len())
            };
            return quote!(<#ty as ::arwic_wire::Count>::from_len(#len));
        }
        let masks = self.fields.iter().filter_map(|f| f.mask_in(word));
        let bits = self.fields.iter().filter_map(|f| {
            let (mask, present) = (f.mask_in(word)?, is_present(f));
            Some(quote!((if #present { #mask } else { 0 })))
        });
        let counts = self.fields.iter().filter_map(|f| {
            let (name, shift) = (&f.name, f.shift_in(word)?);
            Some(quote!((<#ty as ::arwic_wire::Count>::from_len(#name.len()) << #shift)))
        });
        quote!(((#stored & !(0 #(| #masks)*)) #(| #bits)* #(| #counts)*))
    }
}

/// Whether `name` is used as a variable: an identifier that does not follow a dot.
fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    let mut after_dot = false;
    tokens.into_iter().any(|token| {
        let found = match &token {
            TokenTree::Ident(ident) => ident == name && !after_dot,
            TokenTree::Group(group) => mentions(group.stream(), name),
            _ => false,
        };
        after_dot = matches!(&token, TokenTree::Punct(p) if p.as_char() == '.');
        found
    })
}

fn is_present(field: &Field) -> TokenStream {
    let (name, ty) = (&field.name, &field.ty);
    if field.is("Option") {
        quote!(#name.is_some())
    } else if field.is("Vec") {
        quote!(!#name.is_empty())
    } else {
        quote!(*#name != <#ty as Default>::default())
    }
}

fn write_field(field: &Field) -> TokenStream {
    let (name, codec) = (&field.name, &field.codec);
    let value = match &field.repeat {
        Repeat::Once => quote!(__w.write_with::<#codec, _>(#name);),
        Repeat::Prefixed(count) => quote!(__w.write_with::<::arwic_wire::List<#count, #codec>, _>(#name);),
        Repeat::Counted(_) | Repeat::HighBits { .. } | Repeat::Rest => quote!(__w.items::<#codec, _>(#name);),
    };
    match &field.presence {
        Presence::Always => value,
        Presence::Bit { .. } if field.is("bool") => TokenStream::new(),
        Presence::When(condition) if field.is("Option") => {
            quote!(if let (true, Some(#name)) = (#condition, #name) { #value })
        }
        Presence::When(condition) => quote!(if #condition { #value }),
        _ if field.is("Option") => quote!(if let Some(#name) = #name { #value }),
        Presence::Bit { word, mask } => quote!(if *#word & (#mask) != 0 { #value }),
        Presence::Trailing => {
            let present = is_present(field);
            quote!(if #present { #value })
        }
    }
}
