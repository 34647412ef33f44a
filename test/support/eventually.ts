import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats a check until it stops throwing, and resolves to what it returns. The limit only bounds a failure. */
export async function eventually(check, limitMs = 60_000) {
  for (const deadline = Date.now() + limitMs; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
