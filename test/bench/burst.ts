// npm run bench:burst -- [--purchases 1000]
// How long one agent waits for a denial while another sends a burst.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { newBuyer } from '../support/buyer';
import { Launched } from '../support/launcher';

const { values } = parseArgs({ options: { purchases: { type: 'string', default: '1000' } } });
const DENIALS = 8;

async function main() {
  const stack = new Launched();
  try {
    await stack.start();
    const busy = await newBuyer(stack, { envelope: { limitPaise: 100_000_000 } });
    const quiet = await newBuyer(stack, { policy: { maxBasketPaise: 100 } });
    await quiet.reach('denied');
    const burst = Promise.all(Array.from({ length: Number(values.purchases) }, () => busy.start({ PEN: 1 })));
    const seconds = [];
    while (seconds.length < DENIALS) {
      await sleep(2_000);
      const startedAt = performance.now();
      await quiet.reach('denied');
      seconds.push(((performance.now() - startedAt) / 1_000).toFixed(1));
    }
    const last = await stack.owner.get(`/v1/purchases/${(await burst).at(-1).id}`);
    const log = readFileSync(join(stack.dataDir, 'logs', 'api.log'), 'utf8');
    console.log(
      `Seconds to a denial: ${seconds.join(', ')}. The burst's last purchase was then ${last.state}.`,
    );
    console.log(`Starts left to the sweeper: ${log.split('Temporal was not told').length - 1}.`);
  } finally {
    await stack.remove();
  }
}

main();
