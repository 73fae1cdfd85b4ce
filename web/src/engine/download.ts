// Downloads and compiles the engine's WebAssembly, once for all the workers. The download starts when this module is
// imported. Each `WorkerQueue` passes `compiledEngine` to its worker, and the play screen shows `engineFailure`.
import wasm from './generated/engine_bg.wasm?url';

/** A module that declares one function type with a vector result. Only a browser with WebAssembly SIMD accepts it. */
const SIMD_PROBE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

export const DOWNLOAD_FAILED = 'the engine could not be downloaded; check your connection, and reload the page';

async function compile(): Promise<WebAssembly.Module> {
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE)) {
    throw new Error(
      'this browser cannot run the engine; it needs Safari 16.4, Chrome 111 or Firefox 121, with Lockdown Mode off',
    );
  }
  try {
    const { body } = await fetch(wasm);
    // The type is set here because some hosts do not know it. An error page or a truncated file fails to compile.
    return await WebAssembly.compileStreaming(new Response(body, { headers: { 'content-type': 'application/wasm' } }));
  } catch (error) {
    throw new Error(DOWNLOAD_FAILED, { cause: error });
  }
}

export const compiledEngine: Promise<WebAssembly.Module> = compile();

/** Resolves to the reason why the engine did not load, or to `undefined` once it has loaded. */
export const engineFailure: Promise<Error | undefined> = compiledEngine.then(
  () => undefined,
  (error: Error) => error,
);
