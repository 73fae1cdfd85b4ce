// Tracks which move is selected but not yet played: the one that the user has chosen, or else the suggested one.
// `GameBoard` and `Puzzle` each create a `MoveSelection`, which the card and the dice share. The user's choice applies
// only to the `Turn` in which it was made.
import type { Move, Turn } from '../engine/types';

interface Choice {
  turn: Turn;
  /** `undefined` if no move keeps exactly the dice in `kept`. */
  move: Move | undefined;
  kept: boolean[];
}

function choiceOf(turn: Turn, move: Move | undefined): Choice {
  const unmatched = [...(move?.keep ?? [])];
  const kept: boolean[] = [];
  for (const face of turn.dice) {
    const index = unmatched.indexOf(face);
    if (index >= 0) unmatched.splice(index, 1);
    kept.push(index >= 0);
  }
  return { turn, move, kept };
}

export class MoveSelection {
  readonly #turn: () => Turn | null | undefined;
  readonly #suggestedAction: () => string | undefined;
  #userChoice: Choice | undefined = $state.raw();

  constructor(turn: () => Turn | null | undefined, suggestedAction: () => string | undefined) {
    this.#turn = turn;
    this.#suggestedAction = suggestedAction;
  }

  get #choice(): Choice | undefined {
    const turn = this.#turn();
    if (!turn) return;
    if (this.#userChoice?.turn === turn) return this.#userChoice;
    if (turn.moves.length === 1) return choiceOf(turn, turn.moves[0]);
    const suggested = turn.moves.find((move) => move.action === this.#suggestedAction());
    return choiceOf(turn, suggested);
  }

  get move(): Move | undefined {
    return this.#choice?.move;
  }

  /** For each die, whether it is kept. */
  get kept(): boolean[] {
    return this.#choice?.kept ?? [];
  }

  choose(move: Move): void {
    const turn = this.#turn();
    if (turn) this.#userChoice = choiceOf(turn, move);
  }

  /** Returns to the suggested move. */
  reset(): void {
    this.#userChoice = undefined;
  }

  toggle(index: number): void {
    this.#setKept(this.kept.with(index, !this.kept[index]));
  }

  /**
   * Handles a typed digit. It keeps one more die of that face, or releases them all if all are kept. The first digit
   * starts from no kept dice, not from the suggested move.
   */
  typeFace(face: number): void {
    const turn = this.#turn();
    if (!turn?.dice.includes(face) || !turn.moves.some((move) => move.keep)) return;
    const kept = this.#userChoice?.turn === turn ? this.kept : turn.dice.map(() => false);
    const freeIndex = turn.dice.findIndex((die, index) => die === face && !kept[index]);
    if (freeIndex >= 0) this.#setKept(kept.with(freeIndex, true));
    else this.#setKept(kept.map((isKept, index) => isKept && turn.dice[index] !== face));
  }

  #setKept(kept: boolean[]): void {
    const turn = this.#turn();
    if (!turn) return;
    const keptFaces = turn.dice.filter((_, index) => kept[index]).join();
    const move = turn.moves.find((move) => move.keep?.join() === keptFaces);
    this.#userChoice = { turn, move, kept };
  }
}
