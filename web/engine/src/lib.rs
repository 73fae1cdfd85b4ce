//! The engine as WebAssembly: JSON in and out, on the storage of `src/engine/host.ts`.

use std::io::{self, BufReader, BufWriter, Read, Write};

use wasm_bindgen::prelude::*;
use yahtzee_solver::{Storage, embedding};

/// Each call to the host has a price, so bytes cross in runs of this many.
const RUN: usize = 1 << 20;

#[wasm_bindgen(raw_module = "../host")]
extern "C" {
    fn names() -> Vec<String>;
    fn size(name: &str) -> Option<u32>;
    fn read(name: &str, offset: usize, into: &mut [u8]) -> usize;
    fn append(bytes: &[u8]);
    fn store(name: &str);
    fn remove(name: &str);
    fn progress(done: f64);
}

struct Host;
struct Item(String, usize);

impl Read for Item {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let length = into.len().min(RUN);
        let length = read(&self.0, self.1, &mut into[..length]);
        self.1 += length;
        Ok(length)
    }
}

impl Write for Host {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        append(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Storage for Host {
    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        size(name).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(BufReader::with_capacity(RUN, Item(name.to_owned(), 0))))
    }

    fn store(&self, name: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(RUN, Host);
        write(&mut out).and_then(|()| out.flush()).map(|()| store(name))
    }

    fn list(&self) -> Vec<(String, u64)> {
        names().into_iter().filter_map(|name| size(&name).map(|bytes| (name, bytes.into()))).collect()
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        remove(name);
        Ok(())
    }
}

#[wasm_bindgen]
pub struct Engine(yahtzee_solver::Engine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(max_memory: u32) -> Self {
        let engine = yahtzee_solver::Engine::new().with_storage(Host).with_max_memory(max_memory.into());
        Self(embedding::for_web_app(engine, progress))
    }

    pub fn ask(&self, request: &str) -> String {
        embedding::ask(&self.0, request)
    }
}
