// npm run bench [-- --quick]. Every figure is a ratio between two things that take turns in this run.
// A purchase is given as items, covered by an envelope, and paid at once, all through the HTTP API.
import { Client, Connection } from '@temporalio/client';
import { execFileSync } from 'node:child_process';
import { newBuyer, pay, until } from '../support/buyer';
import { eventually } from '../support/eventually';
import { Launched } from '../support/launcher';
import { sweepNow, workflowOf } from '../support/temporal';
import { benchmarkAuthorization } from './authorization';
import { openFloor } from './floor';
import { addHistory } from './history';
import { CLIENTS, mediansOf, ratesOf } from './rates';

const HUGE = 1_000_000_000_000;
const CATALOG = 'sku,title,category,price,stock\nNOTE,Ruled Notebook,office,100,100000000';
const POLICY = {
  maxBasketPaise: 250_000,
  hourlySpendPaise: HUGE,
  checkoutsPerHour: 1_000_000,
  allowedCategories: ['office'],
  approvalAbovePaise: 100_000,
};

/** On its Schedule, one stack's sweep would slow whatever had the turn. */
const environment = { COUNTERSIGN_SWEEP_INTERVAL: '1d', COUNTERSIGN_TASK_QUEUE: 'bench' };

const perSecond = (rate) => `${rate.toFixed(1)}/s`;
const report = (measure, figures, ratio, target) =>
  console.log(`${measure}: ${figures} = ${ratio.toFixed(2)}× (target ${target})`);

class Office extends Launched {
  buyer;
  temporal;

  async open() {
    await this.start({ environment });
    this.buyer = await newBuyer(this, { catalog: CATALOG, policy: POLICY, envelope: { limitPaise: HUGE } });
    this.connect();
  }

  /** Resolves to the seconds that the start took. */
  async restart() {
    await this.stop();
    const startedAt = performance.now();
    await this.start({ environment });
    this.buyer.agent = this.as(this.buyer.agent.token);
    this.connect();
    return (performance.now() - startedAt) / 1_000;
  }

  private connect() {
    this.temporal = new Client({ connection: Connection.lazy({ address: this.local.temporalAddress }) });
  }

  payable = () => this.buyer.reach('awaiting_payment');
  confirm = (purchase) => pay(this, purchase).then(() => until(this, purchase, 'confirmed'));
  work = () => this.payable().then(this.confirm);
  /** A workflow closes a moment after its purchase is confirmed. */
  finish = (purchase) => workflowOf(this, purchase).result();
  sweep = () => sweepNow({ temporal: this.temporal, environment });

  /** 2,000 purchases by a new agent, which all reach the state. */
  async askMany(state, policy) {
    const asker = await newBuyer(this, { merchantId: this.buyer.merchantId, envelope: null, policy });
    let toStart = 2_000;
    const client = async () => {
      while (toStart-- > 0) await asker.reach(state);
    };
    await Promise.all(Array.from({ length: CLIENTS }, client));
  }
}

async function againstFloor(office) {
  const floor = await openFloor(office.local.temporalAddress);
  const [rate, floorRate] = await ratesOf([office, floor], 2);
  const rates = `${perSecond(rate)} against the floor's ${perSecond(floorRate)}`;
  report(`Confirmed purchases, ${CLIENTS} clients`, rates, rate / floorRate, '≥ 0.3');

  const afterwards = (purchase) => office.confirm(purchase).then(office.finish);
  const [ms, floorMs] = await mediansOf([{ work: office.payable, afterwards }, floor]);
  const times = `${ms.toFixed(0)} ms against the floor's ${floorMs.toFixed(0)} ms`;
  report('Request to payable order, median, 1 client', times, ms / floorMs, '≤ 3');

  const sample = await office.work();
  await office.finish(sample);
  const { events } = await workflowOf(office, sample).fetchHistory();
  console.log(`History events in one purchase: ${events.length}`);
  await floor.close();
}

async function authorizationAlone(office) {
  const password = office.read('stack.json').secrets.postgres;
  const postgresUrl = `postgres://postgres:${password}@127.0.0.1:${new URL(office.local.databaseUrl).port}/postgres`;
  const alone = await benchmarkAuthorization({ postgresUrl, rounds: 3, history: 500 });
  const rates = `${perSecond(alone.authorizationsPerSecond)} against a bare UPDATE's ${perSecond(alone.bareUpdatesPerSecond)}`;
  report('The authorization transaction alone', rates, alone.ratio, '≥ 0.12');
}

async function compare(measure, office, fresh) {
  const [rate, freshRate] = await ratesOf([office, fresh], 2);
  report(measure, `${perSecond(rate)} against ${perSecond(freshRate)} without`, rate / freshRate, '≥ 0.9');
}

async function addPast(office) {
  const { id } = await office.work();
  await addHistory(office.local.databaseUrl, id, { purchases: 20_000, auditEvents: 1_000_000 });
  // A receipt waits for the Merkle log to take in everything before it, as it long would have in real use.
  const latest = await office.work();
  await eventually(() => office.owner.get(`/v1/purchases/${latest.id}/receipt`), 900_000);
}

/** A process that has done more runs faster, so the two stacks are given the same work since their start. */
async function againstFresh(office, fresh) {
  await addPast(office);
  await office.restart();
  await fresh.open();
  await compare('With 20,000 purchases in the cap window and 1,000,000 audit events', office, fresh);

  await office.askMany('awaiting_approval', {});
  await fresh.askMany('denied', { maxBasketPaise: 100 });
  await Promise.all([office.sweep(), fresh.sweep()]);
  await compare('With 2,000 more purchases waiting for approval', office, fresh);
  const { pid } = office.children().find(({ name }) => name === 'worker');
  const megabytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1_024;
  console.log(`The worker's resident memory: ${Math.round(megabytes)} MB (target < 600)`);
}

async function main() {
  const [office, fresh] = [new Office(), new Office()];
  try {
    await office.open();
    console.log(`A second start, to ready: ${(await office.restart()).toFixed(1)} s`);
    await againstFloor(office);
    if (process.argv.includes('--quick')) return;
    await authorizationAlone(office);
    await againstFresh(office, fresh);
  } finally {
    await Promise.all([office.remove(), fresh.remove()]);
  }
}

main().then(() => process.exit(0));
