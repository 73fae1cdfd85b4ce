// Games and rules as files and links.
import { strToU8, unzipSync, zipSync } from 'fflate';
import { ask, decode } from '../engine/ask';
import { count } from '../parts/format';
import { type Game, HIGHEST_TARGET, games } from './games.svelte';
import { notices, sentence } from './notices.svelte';
import { ruleSets } from './rule-sets.svelte';

const MOST_TEXT_BYTES = 64 << 10;
/** Both as it is and unpacked. */
const MOST_ZIP_BYTES = 8 << 20;

export function download(name: string, content: BlobPart): void {
  const link = Object.assign(document.createElement('a'), { download: name });
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The names sort as the games were played, which is the order that a review of a folder goes by. */
const fileName = (id: string, game: Game): string =>
  `yahtzee-${new Date(game.started).toISOString().slice(0, 19).replace(/[T:]/g, '-')}-${id.slice(0, 4)}.txt`;

export const saveGame = (id: string, game: Game): void => download(fileName(id, game), game.record);

export function saveGames(): void {
  const files = games.listed.map(([id, game]) => [fileName(id, game), strToU8(game.record)]);
  download('yahtzee-games.zip', zipSync(Object.fromEntries(files)).slice());
}

function checkSize(bytes: number, most: number): void {
  if (bytes > most) throw new Error(`it is larger than the limit of ${most >> 10} KiB`);
}

async function bytesOf(file: File, most: number): Promise<Uint8Array> {
  checkSize(file.size, most);
  return new Uint8Array(await file.arrayBuffer());
}

async function unpack(file: File): Promise<[string, Uint8Array][]> {
  if (!/\.zip$/i.test(file.name)) return [[file.name, await bytesOf(file, MOST_TEXT_BYTES)]];
  let unpacked = 0;
  const files = unzipSync(await bytesOf(file, MOST_ZIP_BYTES), {
    filter: ({ name, originalSize }) => {
      checkSize((unpacked += originalSize), MOST_ZIP_BYTES);
      return /(^|\/)[^./][^/]*\.txt$/i.test(name);
    },
  });
  if (Object.keys(files).length === 0) throw new Error('it holds no .txt record');
  return Object.entries(files).sort(([a], [b]) => a.localeCompare(b));
}

const refusal = (name: string, error: unknown): string => `Could not open ${name}. ${sentence(error)}`;

/** A file that does not read is told of, and the others still open. */
export async function openGames(files: File[]): Promise<void> {
  const [before, refusals] = [games.listed.length, [] as string[]];
  for (const file of files) {
    const refuse = (name: string) => (error: unknown) => void refusals.push(refusal(name, error));
    for (const [name, bytes] of (await unpack(file).catch(refuse(file.name))) ?? []) {
      await decode(bytes)
        .then((record) => games.add(record))
        .catch(refuse(name));
    }
  }
  const added = games.listed.length - before;
  const others = refusals.length > 1 ? [`${count(refusals.length - 1, 'more file')} did not open.`] : [];
  const text = [`${count(added, 'new game')} added.`, ...refusals.slice(0, 1), ...others].join(' ');
  notices.show({ text, stays: refusals.length > 0 });
}

/** Returns the id of the new set. */
export async function openRules(file: File): Promise<string> {
  try {
    const stated = { rules_toml: await decode(await bytesOf(file, MOST_TEXT_BYTES)) };
    return await ruleSets.add(stated, (await ask('form', stated)).rules);
  } catch (error) {
    throw new Error(refusal(file.name, error), { cause: error });
  }
}

/** The last key shows that nothing was cut off, since the start of a record is a record too. */
function linkTo(record: string, target: number | null): string {
  const keys = new URLSearchParams({ record, ...(target !== null && { target: String(target) }), end: '1' });
  return new URL(`#/open?${keys}`, location.href).href;
}

/** Returns the id of the game. */
export async function openLink(keys: URLSearchParams): Promise<string> {
  const [record, target] = [keys.get('record'), keys.get('target')];
  try {
    if (record === null || !keys.has('end')) throw new Error('its end is missing; copy the whole of it');
    if (target !== null && !(/^\d+$/.test(target) && Number(target) <= HIGHEST_TARGET)) {
      throw new Error(`its goal is not a score up to ${HIGHEST_TARGET}`);
    }
    return await games.add(record, target === null ? {} : { target: Number(target) });
  } catch (error) {
    throw new Error(refusal('the link', error), { cause: error });
  }
}

/** A phone offers its own ways to send it. A page that is not served securely has neither those nor a clipboard. */
export async function shareLink(record: string, target: number | null): Promise<void> {
  const url = linkTo(record, target);
  try {
    if (navigator.share && matchMedia('(pointer: coarse)').matches) return await navigator.share({ url });
    await navigator.clipboard.writeText(url);
    notices.show({ text: 'The link is copied.' });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === 'AbortError')) prompt('Copy this link:', url);
  }
}
