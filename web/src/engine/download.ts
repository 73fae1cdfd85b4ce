// Downloads and compiles the engine, once for all the workers.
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
    // Not every host knows the type of the file. An error page, or a file that is cut short, does not compile.
    return await WebAssembly.compileStreaming(new Response(body, { headers: { 'content-type': 'application/wasm' } }));
  } catch (error) {
    throw new Error(DOWNLOAD_FAILED, { cause: error });
  }
}

export const compiled: Promise<WebAssembly.Module> = compile();

/** Why there is no engine, or nothing once there is one. */
export const engineFailure: Promise<Error | undefined> = compiled.then(
  () => undefined,
  (error: Error) => error,
);
