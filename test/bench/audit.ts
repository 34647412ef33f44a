// How receipts and `audit verify` scale with the log: npm run bench:audit [-- EVENTS]
// Two stacks, one with a small log and one with a large, are asked in turn, so that both meet the same load.
import { readKeys, verifyReceipt } from '../../domain/audit/receipt/verify';
import { newBuyer } from '../support/buyer';
import { runCli } from '../support/cli';
import { Stack } from '../support/stack';
import startServers from '../support/start-servers';

const SMALL = 10_000;
const LARGE = Number(process.argv[2] ?? 1_000_000);
const SAMPLES = 100;
const COPIES_AT_ONCE = 2_000;
const MAXIMUM_RATIO = 2;
const MAXIMUM_MEGABYTES = 300;

const REPORT_MEMORY = {
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(
    `process.on('exit', () => console.error('peak KiB', process.resourceUsage().maxRSS))`,
  )}`,
};
const peakMegabytes = (log) => Math.round((Number(/peak KiB (\d+)/.exec(log)[1]) * 1024) / 1e6);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function timed(work) {
  const started = performance.now();
  const result = await work();
  return { result, ms: performance.now() - started };
}

/** Copies a real purchase, with its events and its rows in the ledger, under new ids. */
function copyPurchase(stack, { id, payment }, from, to) {
  const copied = (table, changes = `'{}'::jsonb`) => `
    select copy.* from generate_series($4::int, $5::int) as n, ${table} as original,
      jsonb_populate_record(null::${table},
        replace(replace(replace(to_jsonb(original)::text, $1, $1 || n), $2, $2 || n), $3, $3 || n)::jsonb || ${changes}) as copy
    where original.${table === 'purchases' ? 'id' : 'purchase_id'} = $1`;
  const columns = 'type, actor, agent_id, merchant_id, purchase_id, number, summary, data';
  return stack.sql(
    `with
      a as (insert into purchases ${copied('purchases', `jsonb_build_object('idempotency_key', n, 'pay_token', n)`)}),
      b as (insert into carts ${copied('carts')}),
      c as (insert into holds ${copied('holds', `jsonb_build_object('placed_at', now() - n * interval '1 hour')`)}),
      d as (insert into payment_orders ${copied('payment_orders')}),
      e as (insert into payments ${copied('payments')}),
      f as (update envelopes set spent_paise = spent_paise + ($5 - $4 + 1) * (select amount_paise from holds where purchase_id = $1))
    insert into audit_events (${columns})
    select ${columns} from generate_series($4::int, $5::int) as n, lateral (
      select type, actor, agent_id, merchant_id, purchase_id || n as purchase_id, number, summary, data
      from audit_events where purchase_id = $1) as copy
    order by n, number`,
    [id, payment.orderId, payment.paymentId, from, to],
  );
}

async function prepare(stack, events) {
  await stack.start();
  const buyer = await newBuyer(stack, { envelope: { limitPaise: 1_000_000_000_000 } });
  const purchase = await buyer.confirmed();
  await stack.stopPart('worker');
  const each = (await stack.owner.get(`/v1/purchases/${purchase.id}/timeline`)).items.length;
  const copies = Math.ceil(events / each);
  let [size, sequencingMs] = [0, 0];
  for (let from = 1; from <= copies; from += COPIES_AT_ONCE) {
    await copyPurchase(stack, purchase, from, Math.min(copies, from + COPIES_AT_ONCE - 1));
    const { result, ms } = await timed(() => stack.owner.get('/v1/log/checkpoint'));
    [size, sequencingMs] = [result.size, sequencingMs + ms];
  }
  await stack.sql('vacuum analyze audit_events, log_queue, log_leaves, log_subtrees, purchases, holds');
  await stack.stopPart('api');
  await stack.startPart('api', { environment: REPORT_MEMORY });
  console.log(`${size} events, sequenced at ${Math.round((size / sequencingMs) * 1_000)} a second`);
  return { stack, buyer, purchase, stored: [], fresh: [] };
}

async function sample({ stack, buyer, purchase, stored, fresh }) {
  const receiptOf = ({ id }) => timed(() => stack.owner.get(`/v1/purchases/${id}/receipt`));
  const { result, ms } = await receiptOf(purchase);
  stored.push(ms);
  fresh.push((await receiptOf(await buyer.start())).ms);
  return result;
}

async function measure(smallStack, largeStack) {
  const [small, large] = [await prepare(smallStack, SMALL), await prepare(largeStack, LARGE)];
  let receipt;
  for (let round = 0; round < SAMPLES; round++) {
    await sample(small);
    receipt = await sample(large);
  }
  const keys = readKeys(JSON.stringify(await largeStack.anonymous.get('/.well-known/jwks.json')));
  if (!verifyReceipt(JSON.stringify(receipt), keys).valid) throw new Error('The receipt does not verify.');

  const kinds = { stored: 'of a confirmed purchase', fresh: 'that needs a new checkpoint' };
  const ratios = Object.entries(kinds).map(([kind, name]) => {
    const [before, after] = [median(small[kind]), median(large[kind])];
    console.log(
      `A receipt ${name}: ${before.toFixed(1)} ms, then ${after.toFixed(1)} ms: ${(after / before).toFixed(2)}×`,
    );
    return after / before;
  });

  const environment = { COUNTERSIGN_URL: largeStack.url, COUNTERSIGN_TOKEN: largeStack.owner.token };
  const { result, ms } = await timed(() =>
    runCli(['audit', 'verify', '--json'], { ...environment, ...REPORT_MEMORY }),
  );
  if (result.code !== 0) throw new Error(`audit verify failed:\n${result.stdout}${result.stderr}`);
  await largeStack.stopPart('api', 'SIGTERM');
  const { events, purchases } = JSON.parse(result.stdout);
  const [command, api] = [peakMegabytes(result.stderr), peakMegabytes(largeStack.logs.api)];
  console.log(
    `audit verify: ${events} events and ${purchases} purchases in ${Math.round(ms / 1_000)} s; peak memory ${command} MB (the API's: ${api} MB)`,
  );
  return ratios.every((ratio) => ratio <= MAXIMUM_RATIO) && command < MAXIMUM_MEGABYTES;
}

async function main() {
  await startServers();
  const stacks = [new Stack(), new Stack()];
  try {
    if (await measure(...stacks)) return;
    console.error(`Over the target of ${MAXIMUM_RATIO}× or ${MAXIMUM_MEGABYTES} MB.`);
    process.exitCode = 1;
  } finally {
    await Promise.allSettled(stacks.map((stack) => stack.stop()));
    await globalThis.stopServers();
  }
}

void main();
