import type { Reply, Table } from '../engine/types';

export type Chances = Reply<'chances'>;

/** The chances are of those who are present, in their order. */
export function prospect(
  view: Table,
  chances: Chances | undefined,
  seat: number,
): Chances['players'][number] | undefined {
  return chances?.players[view.players.filter((it) => it.is_present).findIndex((it) => it === view.players[seat])];
}
