// The dice of a roll that is only partly entered. A record holds only complete rolls, so `currentGame` keeps these dice
// in localStorage, where they survive a reload.
import type { GameView } from '../engine/types';
import { readLocal, writeLocal } from '../storage/local';

export interface EnteredDice {
  faces: number[];
  /** The other fields identify the roll: its player, its turn, and the dice that were kept for it. */
  seat: number;
  turn: number;
  kept: string;
}

const storageKey = (gameId: string): string => `dice-${gameId}`;

/** Returns `undefined` if the game is not waiting for dice, or if `faces` is empty. */
export function enteredDice(view: GameView | undefined, faces: number[]): EnteredDice | undefined {
  if (view?.turn?.awaited !== 'dice' || view.waits_for || faces.length === 0) return;
  return { faces, seat: view.seat, turn: view.turns[0], kept: view.turn.dice.join('') };
}

/**
 * Returns the entered faces if the game is still waiting for the same roll. The turn number may have gone down, because
 * a correction can empty a box.
 */
export function facesFor(view: GameView, dice: EnteredDice | undefined): number[] {
  if (!dice) return [];
  const current = enteredDice(view, dice.faces);
  if (!current) return [];
  const isSameRoll = current.seat === dice.seat && current.turn <= dice.turn && current.kept === dice.kept;
  return isSameRoll ? dice.faces : [];
}

export const loadDice = (gameId: string): EnteredDice | undefined => readLocal(storageKey(gameId));

export function saveDice(gameId: string, dice: EnteredDice | undefined): void {
  writeLocal(storageKey(gameId), dice);
}
