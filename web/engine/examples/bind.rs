//! Writes what TypeScript imports: `bind WASM FOLDER`. It is an example, since a second binary in the repository would
//! break `cargo install --git`.

use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, wasm, folder] = &std::env::args().collect::<Vec<_>>()[..] else { bail!("usage: bind WASM FOLDER") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").web(true)?.typescript(true).omit_default_module_path(false);
    bindgen.generate(folder)?;
    Ok(yahtzee_solver::embedding::write_types(Path::new(folder))?)
}
