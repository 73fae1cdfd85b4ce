//! The browser has Unicode's tables already, and a second copy would be a fifteenth of the page.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../host")]
extern "C" {
    fn decompose(text: &str) -> String;
    #[wasm_bindgen(js_name = isMark)]
    fn is_mark(character: char) -> bool;
}

pub trait UnicodeNormalization {
    fn nfkd(&self) -> impl Iterator<Item = char>;
}

impl UnicodeNormalization for str {
    fn nfkd(&self) -> impl Iterator<Item = char> {
        decompose(self).chars().collect::<Vec<_>>().into_iter()
    }
}

pub mod char {
    pub fn is_combining_mark(character: char) -> bool {
        super::is_mark(character)
    }
}
