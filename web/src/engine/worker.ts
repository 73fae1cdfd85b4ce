// Answers a request, or decodes the bytes of a file.
import init, { Engine, decode } from './generated/engine';
import { provide, tell } from './host';
import type { ToWorker } from './types';

const MOST_MEMORY = 512 << 20;

let engine: Engine | undefined;

onmessage = async ({ data: { module, solved, input } }: MessageEvent<ToWorker>) => {
  try {
    await init({ module_or_path: module });
    engine ??= new Engine(MOST_MEMORY);
    provide(solved);
    tell({ kind: 'answer', text: typeof input === 'string' ? engine.ask(input) : decode(input) });
  } catch (error) {
    const isOutOfMemory = error instanceof WebAssembly.RuntimeError || !(error instanceof Error);
    tell({ kind: 'failure', text: isOutOfMemory ? 'this device has too little memory for that' : error.message });
  }
};
