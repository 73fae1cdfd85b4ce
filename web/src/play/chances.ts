// Finds one player's chance of winning in the reply to a `standings` request, for `Standings` and `ScorePad`.
import type { GameView, Reply } from '../engine/types';

export type Chances = Reply<'standings'>;

/** The reply lists only the players who have not left, so its indices are not seats. */
export function chanceForSeat(
  view: GameView,
  chances: Chances | undefined,
  seat: number,
): Chances['players'][number] | undefined {
  const present = view.players.filter((player) => player.is_present);
  const index = present.findIndex((player) => player === view.players[seat]);
  return chances?.players[index];
}
