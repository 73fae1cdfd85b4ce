// The choices of coach and of player, with their labels. `NewGameDialog`, `MenuDialog` and `PlayerFields` offer them.
import type { GameView } from '../engine/types';

export const COACH_MODES: { value: GameView['coach']; label: string }[] = [
  { value: 'advise', label: 'Advises' },
  { value: 'warn', label: 'Warns' },
  { value: 'quiet', label: 'Keeps quiet' },
];

/** The value is the engine's name for a kind of bot, or empty for a person. */
export const PLAYER_KINDS: { value: string; label: string }[] = [
  { value: '', label: 'Person' },
  { value: 'random', label: 'Random bot' },
  { value: 'greedy', label: 'Easy bot' },
  { value: 'optimal', label: 'Expert bot' },
];
