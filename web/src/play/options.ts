// The names of what a game can be set up with.
import type { Table } from '../engine/types';

export const COACHES: [Table['coach'], string][] = [
  ['advise', 'Advises'],
  ['warn', 'Warns'],
  ['quiet', 'Keeps quiet'],
];

/** A person is no kind of bot. */
export const KINDS: [string, string][] = [
  ['', 'Person'],
  ['random', 'Random bot'],
  ['greedy', 'Easy bot'],
  ['optimal', 'Expert bot'],
];
