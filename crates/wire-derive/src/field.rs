//! One field and its `#[wire(...)]` attributes.

use quote::format_ident;
use syn::meta::ParseNestedMeta;
use syn::{Attribute, Expr, Ident, Result, Token, Type, parenthesized, parse_quote};

pub(crate) enum Presence {
    Always,
    Bit { word: Ident, mask: Expr },
    When(Expr),
    Trailing,
}

pub(crate) enum Repeat {
    Once,
    Prefixed(Type),
    Counted(Expr),
    HighBits { word: Ident, shift: Expr },
    Rest,
}

pub(crate) struct Word {
    pub(crate) name: Ident,
    pub(crate) ty: Type,
    /// The expression to write. Without it, the value is computed from the fields that depend on the word.
    pub(crate) value: Option<Expr>,
}

pub(crate) struct Field {
    pub(crate) name: Ident,
    pub(crate) ty: Type,
    /// Counts and flags that come before this field on the wire, and that the type has no field for.
    pub(crate) words: Vec<Word>,
    pub(crate) presence: Presence,
    pub(crate) repeat: Repeat,
    pub(crate) codec: Type,
    pub(crate) written_as: Option<Expr>,
    pub(crate) pad: Option<Expr>,
    pub(crate) align: bool,
    /// Whether a salvage can do without this field and those after it.
    pub(crate) dispensable: bool,
}

pub(crate) fn each_attribute(
    attributes: &[Attribute],
    mut visit: impl FnMut(ParseNestedMeta) -> Result<()>,
) -> Result<()> {
    attributes.iter().filter(|a| a.path().is_ident("wire")).try_for_each(|a| a.parse_nested_meta(&mut visit))
}

impl Field {
    pub(crate) fn parse(index: usize, source: &syn::Field) -> Result<Self> {
        let mut field = Self {
            name: source.ident.clone().unwrap_or_else(|| format_ident!("field{index}")),
            ty: source.ty.clone(),
            words: Vec::new(),
            presence: Presence::Always,
            repeat: Repeat::Once,
            codec: parse_quote!(::arwic_wire::Plain),
            written_as: None,
            pad: None,
            align: false,
            dispensable: false,
        };
        each_attribute(&source.attrs, |meta| field.apply(&meta))?;
        Ok(field)
    }

    fn apply(&mut self, meta: &ParseNestedMeta) -> Result<()> {
        let content;
        match meta.path.require_ident()?.to_string().as_str() {
            "word" => {
                parenthesized!(content in meta.input);
                let name = content.parse()?;
                content.parse::<Token![:]>()?;
                let ty = content.parse()?;
                let value = content.parse::<Option<Token![=]>>()?.map(|_| content.parse()).transpose()?;
                self.words.push(Word { name, ty, value });
            }
            "bit" => {
                parenthesized!(content in meta.input);
                let word = content.parse()?;
                content.parse::<Token![,]>()?;
                self.presence = Presence::Bit { word, mask: content.parse()? };
            }
            "when" => self.presence = Presence::When(meta.value()?.parse()?),
            "trailing" => self.presence = Presence::Trailing,
            "len" => self.repeat = Repeat::Prefixed(meta.value()?.parse()?),
            "count" => self.repeat = Repeat::Counted(meta.value()?.parse()?),
            "count_bits" => {
                parenthesized!(content in meta.input);
                let word = content.parse()?;
                content.parse::<Token![,]>()?;
                self.repeat = Repeat::HighBits { word, shift: content.parse()? };
            }
            "write" => self.written_as = Some(meta.value()?.parse()?),
            "rest" => self.repeat = Repeat::Rest,
            "with" => self.codec = meta.value()?.parse()?,
            "pad" => self.pad = Some(meta.value()?.parse()?),
            "dispensable" => self.dispensable = true,
            "align" => self.align = true,
            _ => return Err(meta.error("unknown wire attribute")),
        }
        Ok(())
    }

    pub(crate) fn is(&self, type_name: &str) -> bool {
        matches!(&self.ty, Type::Path(p) if p.path.segments.last().is_some_and(|s| s.ident == type_name))
    }

    /// The mask that this field owns in `word`.
    pub(crate) fn mask_in(&self, word: &Ident) -> Option<&Expr> {
        match &self.presence {
            Presence::Bit { word: own, mask } if own == word => Some(mask),
            _ => None,
        }
    }

    /// Where in `word` this list's count starts.
    pub(crate) fn shift_in(&self, word: &Ident) -> Option<&Expr> {
        match &self.repeat {
            Repeat::HighBits { word: own, shift } if own == word => Some(shift),
            _ => None,
        }
    }

    pub(crate) fn is_counted_by(&self, word: &Ident) -> bool {
        matches!(&self.repeat, Repeat::Counted(Expr::Path(p)) if p.path.is_ident(word))
    }
}
