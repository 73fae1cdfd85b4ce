// Games and house rules as files, and the opening of a zip of them.
import { unzipSync } from 'fflate';
import { ask } from '../engine/ask';
import type { Indexed } from '../engine/types';
import { count } from '../parts/format';
import { recordDate } from './dates';
import { type Game, askTable, gameOf, games } from './games.svelte';
import { installation } from './install.svelte';
import { notices, refusal } from './notices.svelte';
import { ruleSets } from './rule-sets.svelte';

const MOST_RULES_BYTES = 64 << 10;
/** For a record, and for a zip both as it is and unpacked. */
const MOST_BYTES = 8 << 20;
/** The folder of a zip that holds copies. */
export const COPIES = 'copies/';

export function download(name: string, content: BlobPart): void {
  const link = Object.assign(document.createElement('a'), { download: name });
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The names sort as the games were played, and they date a record that has no date of its own. */
export const fileName = (id: string, game: Game): string =>
  `yahtzee-${new Date(game.started).toISOString().slice(0, 19).replace(/[T:]/g, '-')}-${id.slice(0, 4)}.txt`;

function timeInName(name: string): number | undefined {
  const [, day, time] = /yahtzee-(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)/.exec(name) ?? [];
  return Date.parse(`${day}T${time?.replaceAll('-', ':')}Z`) || undefined;
}

export const saveGame = (id: string, game: Game): void => download(fileName(id, game), game.record);

function checkSize(bytes: number, most: number): void {
  if (bytes > most) throw new Error(`it is larger than the limit of ${most >> 10} KiB`);
}

async function bytesOf(file: File, most: number): Promise<Uint8Array> {
  checkSize(file.size, most);
  return new Uint8Array(await file.arrayBuffer());
}

/** Text with `\n` line ends, from UTF-8 or else Windows-1252. A byte-order mark overrides both. */
async function decode(bytes: Uint8Array): Promise<string> {
  const text = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(new Blob([bytes.slice()]), isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  });
  return text.replace(/\r\n?/g, '\n');
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

async function unpack(file: File): Promise<[string, Uint8Array][]> {
  const bytes = await bytesOf(file, MOST_BYTES);
  if (!/\.zip$/i.test(file.name)) return [[file.name, bytes]];
  let unpacked = 0;
  const files = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      checkSize((unpacked += originalSize), MOST_BYTES);
      return /(^|\/)[^./][^/]*\.(txt|toml)$/i.test(name);
    },
  });
  if (Object.keys(files).length === 0) throw new Error('it holds no .txt record and no .toml rule file');
  return Object.entries(files).sort(([a], [b]) => a.localeCompare(b));
}

/** Adds games, and knows those that are here already. */
class GameImport {
  added = 0;
  /** How many were other versions of games that are here, and so are added as copies. */
  versions = 0;
  readonly #known: (Indexed & { id: string })[];

  private constructor(known: (Indexed & { id: string })[]) {
    this.#known = known;
  }

  static async begin(): Promise<GameImport> {
    const all = [...games.items];
    const index = await ask('index', { records: all.map(([, game]) => game.record) });
    return new GameImport(all.flatMap(([id], place) => (index.games[place] ? { ...index.games[place], id } : [])));
  }

  /** `saved` is when the file was written, which is the last guess at the game's date. */
  async add(name: string, record: string, saved: number): Promise<void> {
    const named = timeInName(name);
    const table = await askTable({ record, date: named ? recordDate(named) : null });
    const [entry] = (await ask('index', { records: [table.record] })).games;
    if (!entry) return;
    const isOwn = ({ id }: { id: string }): boolean => !games.items.get(id)?.isCopy;
    const isVersion = this.#known.some(
      (it) => isOwn(it) && !games.items.get(it.id)?.isDeleted && isSameStart(it, entry),
    );
    const isCopy = name.startsWith(COPIES) || isVersion;
    const double = this.#known.find((it) => isSameGame(it, entry) && (isCopy || isOwn(it)));
    if (double) {
      if (!games.items.get(double.id)?.isDeleted) return;
      await games.setDeleted(double.id, false);
      return void this.added++;
    }
    const game = gameOf(table, named ?? saved, { isCopy });
    this.#known.push({ ...entry, id: await games.add({ ...game, changed: game.started }) });
    if (isCopy && !name.startsWith(COPIES)) this.versions++;
    else this.added++;
  }
}

const isSameGame = (a: Indexed, b: Indexed): boolean =>
  a.turns_key === b.turns_key && (!a.date || !b.date || a.date === b.date);

/** The program dates a game to the second, in UTC. A typed date may be that of several games. */
const isSameStart = (a: Indexed, b: Indexed): boolean =>
  !!a.date?.endsWith('Z') && a.date === b.date && a.rules_key === b.rules_key && a.people[0] === b.people[0];

/** Opens records, rule files and zips of them. A file that does not read is told of, and the others still open. */
export async function openFiles(files: File[]): Promise<void> {
  const imported = await GameImport.begin();
  const refusals: string[] = [];
  const refuse = (name: string) => (error: unknown) => void refusals.push(refusal(name, error));
  let rules = 0;
  const open = async (name: string, bytes: Uint8Array, saved: number): Promise<void> => {
    const text = await decode(bytes);
    if (!/\.toml$/i.test(name)) await imported.add(name, text, saved);
    else if (await ruleSets.restore(text)) rules++;
  };
  for (const file of files) {
    for (const [name, bytes] of (await unpack(file).catch(refuse(file.name))) ?? []) {
      await open(name, bytes, file.lastModified).catch(refuse(name));
    }
  }
  if (imported.added > 0) installation.askForPersistence();
  const text = [
    `${count(imported.added, 'new game')}${rules > 0 ? ` and ${count(rules, 'rule set')}` : ''} added.`,
    imported.versions > 0 && `${count(imported.versions, 'game')} went under Copies, as you have another version.`,
    refusals[0],
    refusals.length > 1 && `${count(refusals.length - 1, 'more file')} did not open.`,
  ];
  notices.show({ text: text.filter(Boolean).join(' '), stays: refusals.length > 0 || imported.versions > 0 });
}

/** Returns the id of the new set. */
export async function openRules(file: File): Promise<string> {
  try {
    const stated = { rules_toml: await decode(await bytesOf(file, MOST_RULES_BYTES)) };
    return await ruleSets.add(stated, (await ask('form', stated)).rules);
  } catch (error) {
    throw new Error(refusal(file.name, error), { cause: error });
  }
}
