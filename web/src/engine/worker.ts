// Answers a request.
import init, { Engine } from './generated/engine';
import { provide, tell } from './host';
import type { ToWorker } from './types';

let engine: Engine | undefined;

onmessage = async ({ data: { module, solved, maxMemory, input } }: MessageEvent<ToWorker>) => {
  try {
    const { memory } = await init({ module_or_path: module });
    engine ??= new Engine(maxMemory);
    provide(solved);
    const text = engine.ask(input);
    tell({ kind: 'answer', text, memory: memory.buffer.byteLength });
  } catch (error) {
    const isOutOfMemory = error instanceof WebAssembly.RuntimeError || !(error instanceof Error);
    tell({ kind: 'failure', text: isOutOfMemory ? 'this device has too little memory for that' : error.message });
  }
};
