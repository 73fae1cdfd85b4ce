// The dice of a roll that is only partly entered. They are no step of the record, so they are kept beside it.
import type { Table } from '../engine/types';
import { readLocal, writeLocal } from '../storage/local';

export interface EnteredDice {
  faces: number[];
  /** The roll that they belong to: whose it is, its turn, and the dice that were kept for it. */
  seat: number;
  turn: number;
  kept: string;
}

const keyOf = (game: string): string => `dice-${game}`;

/** Nothing where no dice are awaited, or none are entered. */
export function enteredDice(view: Table | undefined, faces: number[]): EnteredDice | undefined {
  if (view?.turn?.awaited !== 'dice' || view.waits_for || faces.length === 0) return;
  return { faces, seat: view.seat, turn: view.turns[0], kept: view.turn.dice.join('') };
}

/** The faces, if the game still waits for that roll. A correction that empties a box lowers the number of the turn. */
export function facesFor(view: Table, dice: EnteredDice | undefined): number[] {
  const now = dice && enteredDice(view, dice.faces);
  return now && now.seat === dice.seat && now.turn <= dice.turn && now.kept === dice.kept ? dice.faces : [];
}

export const loadDice = (game: string): EnteredDice | undefined => readLocal(keyOf(game));
export const saveDice = (game: string, dice: EnteredDice | undefined): void => void writeLocal(keyOf(game), dice);
