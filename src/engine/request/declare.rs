//! The [`request!`] macro, which declares the keys of a request once for every front end.
//!
//! From one list of fields it makes the struct, its [`Request`] implementation for JSON, its TypeScript type and its
//! command-line flags. To add a key, add a field, and then use it where the request is checked.

use serde_json::Value;

use crate::text::Key;

/// A request, or a group of keys that several requests share. Every key is optional. [`request!`] implements it.
pub(crate) trait Request: Default {
    /// Calls `visit` with each key in the order of declaration, and with whether the key has a value.
    fn visit_keys(&self, visit: &mut dyn FnMut(Key, bool));

    /// Sets one key from JSON. Returns `None` if there is no such key, and a remedy if the value does not suit it.
    fn set(&mut self, key: &str, value: &Value) -> Option<Result<(), String>>;

    fn keys() -> Vec<Key> {
        let mut keys = Vec::new();
        Self::default().visit_keys(&mut |key, _| keys.push(key));
        keys
    }

    /// The keys that have a value.
    fn given_keys(&self) -> Vec<Key> {
        let mut keys = Vec::new();
        self.visit_keys(&mut |key, is_given| {
            if is_given {
                keys.push(key);
            }
        });
        keys
    }
}

/// Declares a request. Each field is a JSON key of the same name, which is read by the [`FromJson`](super::FromJson)
/// of its type.
///
/// With `#[command(..)]` on the struct, each field is also a flag, and its doc comment is the flag's help. A field
/// takes these attributes, in this order:
///
/// - `#[request(flatten)]` includes the keys and flags of another request.
/// - `#[json(skip)]` marks a field that JSON cannot set.
/// - `#[arg(..)]` goes to clap. `#[arg(skip)]` marks a field that has no flag.
/// - `#[ts(..)]` goes to ts-rs.
macro_rules! request {
    ($(#[doc = $doc:tt])* #[command $command:tt] struct $name:ident $fields:tt) => {
        request!(@define (feature = "cli") $command $(#[doc = $doc])* $name $fields);
    };
    ($(#[doc = $doc:tt])* struct $name:ident $fields:tt) => {
        // The condition `any()` is never true.
        request!(@define (any()) () $(#[doc = $doc])* $name $fields);
    };

    (@define ($has_flags:meta) $command:tt $(#[doc = $doc:tt])* $name:ident {$(
        $(#[doc = $help:tt])*
        $(#[request($flatten:ident)])?
        $(#[json($skip:ident)])?
        $(#[arg $arg:tt])?
        $(#[ts $ts:tt])?
        $field:ident: $type:ty,
    )*}) => {
        $(#[doc = $doc])*
        #[derive(Default)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[cfg_attr($has_flags, derive(clap::Args), group(skip), command(about = None, long_about = None))]
        #[cfg_attr($has_flags, command $command)]
        pub(crate) struct $name {$(
            $(#[doc = $help])*
            $(#[cfg_attr($has_flags, command($flatten))] #[cfg_attr(feature = "typescript", ts($flatten))])?
            $(#[cfg_attr(feature = "typescript", ts($skip))])?
            $(#[cfg_attr($has_flags, arg $arg)])?
            $(#[cfg_attr(feature = "typescript", ts $ts)])?
            pub(crate) $field: $type,
        )*}

        impl $crate::engine::request::Request for $name {
            fn visit_keys(&self, visit: &mut dyn FnMut($crate::text::Key, bool)) {
                $(request!(@visit $($flatten)? $($skip)? (self.$field, visit));)*
            }

            fn set(&mut self, key: &str, value: &serde_json::Value) -> Option<std::result::Result<(), String>> {
                $(request!(@set $($flatten)? $($skip)? (self.$field, key, value));)*
                None
            }
        }
    };

    (@key $field:ident) => { const { $crate::engine::request::key_of_field(stringify!($field)) } };

    (@visit skip $unused:tt) => {};
    (@visit flatten ($self:ident.$field:ident, $visit:ident)) => { $self.$field.visit_keys($visit) };
    (@visit ($self:ident.$field:ident, $visit:ident)) => {
        $visit(request!(@key $field), $crate::engine::request::FromJson::is_given(&$self.$field))
    };

    (@set skip $unused:tt) => {};
    (@set flatten ($self:ident.$field:ident, $key:ident, $value:ident)) => {
        if let Some(result) = $self.$field.set($key, $value) {
            return Some(result);
        }
    };
    (@set ($self:ident.$field:ident, $key:ident, $value:ident)) => {
        if $key == request!(@key $field).word() {
            return Some($crate::engine::request::FromJson::from_json($value).map(|read| $self.$field = read));
        }
    };
}
pub(crate) use request;

/// The key of a field, without the `r#` of a name such as `r#move`.
pub(crate) const fn key_of_field(name: &'static str) -> Key {
    match name.as_bytes() {
        [b'r', b'#', ..] => Key(name.split_at(2).1),
        _ => Key(name),
    }
}
