// A page may be frozen when placement time runs out, and the host cannot finish a draft that it has
// not seen. So each sealed draft is finished here, and the host is sent its hash to use at 0:00.

import { handOver, seal } from "./sealed-fleet.js";

/** @import { View } from "../rules/view.js" */
/** @import { Locked, Saved } from "./outbox.js" */

/** @typedef {Locked & { seen?: boolean }} Standby `seen` if its ships went to the host afterwards */

/**
 * Once the seat has a commitment, the standby that has it is the fleet, and the rest are dropped:
 * a host that could go on to another would get a fresh copy of the game to question.
 * @type {(saved: Saved, view: View, seat: number) => Saved}
 */
export function settleStandbys(saved, view, seat) {
  const { standbys, ...rest } = saved;
  const { commitment } = view.seats[seat];
  if (!(standbys && commitment)) return saved;
  const used = standbys.find((each) => each.commitment === commitment);
  if (!used || saved.locked?.commitment === commitment) return rest;
  const { seen, ...locked } = used;
  const wanted = saved.locked?.commitment ?? saved.draft?.standby;
  const passedOver = wanted === commitment ? undefined : (wanted ?? standbys.at(-1)?.commitment);
  const sealed = seal(view, seat, used.fleet);
  return {
    ...rest,
    locked: { ...locked, byClock: true, standby: true, passedOver },
    sealed: seen ? handOver(sealed) : sealed,
  };
}
