// The move that is about to be made: the one that the user has tapped, or else the one that is suggested.
import type { Move, Turn } from '../engine/types';

interface Picked {
  turn: Turn;
  move: Move | undefined;
  marks: boolean[];
}

function picking(turn: Turn, move: Move | undefined): Picked {
  const left = [...(move?.keep ?? [])];
  const marks = turn.dice.map((face) => left.includes(face) && left.splice(left.indexOf(face), 1).length > 0);
  return { turn, move, marks };
}

export class Pick {
  readonly #turn: () => Turn | null | undefined;
  readonly #suggested: () => string | undefined;
  #own: Picked | undefined = $state.raw();

  constructor(turn: () => Turn | null | undefined, suggested: () => string | undefined) {
    [this.#turn, this.#suggested] = [turn, suggested];
  }

  get #picked(): Picked | undefined {
    const turn = this.#turn();
    if (!turn) return;
    if (this.#own?.turn === turn) return this.#own;
    const only = turn.moves.length === 1 ? turn.moves[0] : undefined;
    return picking(turn, only ?? turn.moves.find((move) => move.action === this.#suggested()));
  }

  get move(): Move | undefined {
    return this.#picked?.move;
  }

  /** For each die, whether it is kept. */
  get marks(): boolean[] {
    return this.#picked?.marks ?? [];
  }

  choose(move: Move): void {
    const turn = this.#turn();
    if (turn) this.#own = picking(turn, move);
  }

  /** Goes back to the move that is suggested. */
  forget(): void {
    this.#own = undefined;
  }

  toggle(place: number): void {
    this.#mark(this.marks.with(place, !this.marks[place]));
  }

  /** Keeps one more die of this face or, with all of them kept, none. Typing begins from no dice. */
  type(face: number): void {
    const turn = this.#turn();
    if (!turn?.dice.includes(face) || !turn.moves.some((move) => move.keep)) return;
    const marks = this.#own?.turn === turn ? this.marks : turn.dice.map(() => false);
    const free = turn.dice.findIndex((it, place) => it === face && !marks[place]);
    this.#mark(free < 0 ? marks.map((is, place) => is && turn.dice[place] !== face) : marks.with(free, true));
  }

  #mark(marks: boolean[]): void {
    const turn = this.#turn();
    const kept = turn?.dice.filter((_, place) => marks[place]).join();
    if (turn) this.#own = { turn, marks, move: turn.moves.find((move) => move.keep?.join() === kept) };
  }
}
