// The entry point of a web worker, which a `WorkerQueue` starts. Each message holds one request. The worker runs it on
// its own instance of the engine, and posts back the answer or the failure.
import init, { Engine } from './generated/engine';
import { postToMainThread, setCacheFiles } from './host';
import type { ToWorker } from './types';

let engine: Engine | undefined;

onmessage = async ({ data: { module, cacheFiles, maxMemory, input } }: MessageEvent<ToWorker>) => {
  try {
    const { memory } = await init({ module_or_path: module });
    engine ??= new Engine(maxMemory);
    setCacheFiles(cacheFiles);
    const text = engine.ask(input);
    postToMainThread({ kind: 'answer', text, memory: memory.buffer.byteLength });
  } catch (error) {
    const isOutOfMemory = error instanceof WebAssembly.RuntimeError || !(error instanceof Error);
    postToMainThread({
      kind: 'failure',
      text: isOutOfMemory ? 'this device has too little memory for that' : error.message,
    });
  }
};
