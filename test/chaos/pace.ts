import { setTimeout as sleep } from 'node:timers/promises';

/** People look less often the longer they wait. Hundreds who looked every second would leave the product no core. */
export const pauseAfter = (looks) => sleep(Math.min(500 + 250 * looks, 10_000));
