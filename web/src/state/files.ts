// Saves and opens files. `downloadGame` saves one game as a record. `openFiles` imports records, rule files and zips of
// them for the games screen and for a backup, and `openRuleFile` imports one rule file for the rules screen.
import { unzipSync } from 'fflate';
import { ask } from '../engine/ask';
import type { IndexEntry } from '../engine/types';
import { formatRecordDate } from '../util/dates';
import { pluralize } from '../util/format';
import { installation } from './install.svelte';
import { cannotOpenMessage, notices } from './notices.svelte';
import { ruleSets } from './rule-sets.svelte';
import { type SavedGame, requestStep, savedGames, toSavedGame } from './saved-games.svelte';

const MAX_RULES_BYTES = 64 << 10;
/** The size limit for a record, for a zip, and for the unpacked contents of a zip. */
const MAX_FILE_BYTES = 8 << 20;
/** The folder of a backup that holds the games that are copies. */
export const COPIES_FOLDER = 'copies/';

export function download(name: string, content: BlobPart): void {
  const link = document.createElement('a');
  link.download = name;
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The name holds the start time, so that files sort in the order of play and an undated record still has a date. */
export function fileName(id: string, game: SavedGame): string {
  const started = new Date(game.started).toISOString().slice(0, 19).replace(/[T:]/g, '-');
  return `yahtzee-${started}-${id.slice(0, 4)}.txt`;
}

/** The start time in a name that `fileName` has made. */
function timeInName(name: string): number | undefined {
  const match = /yahtzee-(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)/.exec(name);
  if (!match) return undefined;
  const [, day, hours, minutes, seconds] = match;
  return Date.parse(`${day}T${hours}:${minutes}:${seconds}Z`) || undefined;
}

export const downloadGame = (id: string, game: SavedGame): void => download(fileName(id, game), game.record);

function checkSize(bytes: number, maxBytes: number): void {
  if (bytes > maxBytes) throw new Error(`it is larger than the limit of ${maxBytes >> 10} KiB`);
}

async function readBytes(file: File, maxBytes: number): Promise<Uint8Array> {
  checkSize(file.size, maxBytes);
  return new Uint8Array(await file.arrayBuffer());
}

/**
 * Decodes a text file and converts its line ends to `\n`. The encoding is UTF-8 if the bytes are valid UTF-8, and
 * otherwise Windows-1252. A byte-order mark overrides both, because `FileReader` obeys it.
 */
async function decode(bytes: Uint8Array): Promise<string> {
  const encoding = isUtf8(bytes) ? 'utf-8' : 'windows-1252';
  const text = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(new Blob([bytes.slice()]), encoding);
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

interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** Returns the records and rule files in a zip, sorted by name, or the file itself if it is not a zip. */
async function unpack(file: File): Promise<NamedBytes[]> {
  const bytes = await readBytes(file, MAX_FILE_BYTES);
  if (!/\.zip$/i.test(file.name)) return [{ name: file.name, bytes }];
  let unpackedSize = 0;
  const contents = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      unpackedSize += originalSize;
      checkSize(unpackedSize, MAX_FILE_BYTES);
      return /(^|\/)[^./][^/]*\.(txt|toml)$/i.test(name);
    },
  });
  const files = Object.entries(contents).map(([name, bytes]) => ({ name, bytes }));
  if (files.length === 0) throw new Error('it holds no .txt record and no .toml rule file');
  return files.sort((a, b) => a.name.localeCompare(b.name));
}

const isSameGame = (a: IndexEntry, b: IndexEntry): boolean =>
  a.turns_key === b.turns_key && (!a.date || !b.date || a.date === b.date);

/** Only a date that the program wrote, to the second and in UTC, identifies a game. A typed date may fit several. */
const isSameStart = (a: IndexEntry, b: IndexEntry): boolean =>
  !!a.date?.endsWith('Z') && a.date === b.date && a.rules_key === b.rules_key && a.people[0] === b.people[0];

type KnownGame = IndexEntry & { id: string };

const isOriginal = ({ id }: KnownGame): boolean => !savedGames.items.get(id)?.isCopy;
const isDeleted = ({ id }: KnownGame): boolean => !!savedGames.items.get(id)?.isDeleted;

/** Adds records to the saved games, and skips those that are saved already. */
class GameImporter {
  addedCount = 0;
  /** How many records were different versions of saved games, and so were added as copies. */
  versionCount = 0;
  readonly #known: KnownGame[];

  private constructor(known: KnownGame[]) {
    this.#known = known;
  }

  static async create(): Promise<GameImporter> {
    const saved = savedGames.all;
    const reply = await ask('index', { records: saved.map(({ game }) => game.record) });
    const known: KnownGame[] = [];
    for (const [index, { id }] of saved.entries()) {
      const entry = reply.games[index];
      if (entry) known.push({ ...entry, id });
    }
    return new GameImporter(known);
  }

  /** The file's `lastModified` time dates the game if neither the record nor the file's name does. */
  async add(name: string, record: string, lastModified: number): Promise<void> {
    const nameTime = timeInName(name);
    const view = await requestStep({ record, date: nameTime ? formatRecordDate(nameTime) : null });
    const [entry] = (await ask('index', { records: [view.record] })).games;
    if (!entry) return;
    const isVersion = this.#known.some((known) => isOriginal(known) && !isDeleted(known) && isSameStart(known, entry));
    const isInCopiesFolder = name.startsWith(COPIES_FOLDER);
    const isCopy = isInCopiesFolder || isVersion;
    const duplicate = this.#known.find((known) => isSameGame(known, entry) && (isCopy || isOriginal(known)));
    if (duplicate) {
      if (isDeleted(duplicate)) {
        await savedGames.setDeleted(duplicate.id, false);
        this.addedCount++;
      }
      return;
    }
    const game = toSavedGame(view, nameTime ?? lastModified, { isCopy });
    const id = await savedGames.add({ ...game, changed: game.started });
    this.#known.push({ ...entry, id });
    if (isVersion && !isInCopiesFolder) this.versionCount++;
    else this.addedCount++;
  }
}

/** Imports records, rule files and zips of them. A file that cannot be read is reported, and the others still open. */
export async function openFiles(files: File[]): Promise<void> {
  const importer = await GameImporter.create();
  const errors: string[] = [];
  let ruleSetCount = 0;
  for (const file of files) {
    let contents: NamedBytes[] = [];
    try {
      contents = await unpack(file);
    } catch (error) {
      errors.push(cannotOpenMessage(file.name, error));
    }
    for (const { name, bytes } of contents) {
      try {
        const text = await decode(bytes);
        if (!/\.toml$/i.test(name)) await importer.add(name, text, file.lastModified);
        else if (await ruleSets.restore(text)) ruleSetCount++;
      } catch (error) {
        errors.push(cannotOpenMessage(name, error));
      }
    }
  }
  if (importer.addedCount > 0) installation.askForPersistence();
  showImportSummary(importer, ruleSetCount, errors);
}

function showImportSummary({ addedCount, versionCount }: GameImporter, ruleSetCount: number, errors: string[]): void {
  const andRuleSets = ruleSetCount > 0 ? ` and ${pluralize(ruleSetCount, 'rule set')}` : '';
  const sentences = [`${pluralize(addedCount, 'new game')}${andRuleSets} added.`];
  if (versionCount > 0) {
    sentences.push(`${pluralize(versionCount, 'game')} went under Copies, as you have another version.`);
  }
  if (errors[0]) sentences.push(errors[0]);
  if (errors.length > 1) sentences.push(`${pluralize(errors.length - 1, 'more file')} did not open.`);
  notices.show({ text: sentences.join(' '), staysOpen: errors.length > 0 || versionCount > 0 });
}

/** Imports a rule file as a new rule set, and returns its id. */
export async function openRuleFile(file: File): Promise<string> {
  try {
    const bytes = await readBytes(file, MAX_RULES_BYTES);
    const stated = { rules_toml: await decode(bytes) };
    const form = await ask('form', stated);
    return await ruleSets.add(stated, form.rules);
  } catch (error) {
    throw new Error(cannotOpenMessage(file.name, error), { cause: error });
  }
}
