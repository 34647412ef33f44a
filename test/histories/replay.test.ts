import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/cli';

const workflowBundle = { codePath: join(ROOT, 'dist', 'workflow-bundle.js') };
const files = readdirSync(__dirname, { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.endsWith('.json'),
);
const read = (file) => JSON.parse(readFileSync(join(__dirname, file), 'utf8'));

beforeAll(
  () =>
    void Runtime.install({
      logger: new DefaultLogger('ERROR', () => undefined),
      telemetryOptions: { logging: { forward: {}, filter: 'off' } },
    }),
);

async function replay(histories) {
  const errors = [];
  for await (const { error } of Worker.runReplayHistories({ workflowBundle }, histories))
    errors.push(error?.message);
  return errors;
}

test("today's workflows replay every recorded history", async () => {
  const errors = await replay(files.map(read));
  expect(files.map((file, index) => [file, errors[index]])).toEqual(files.map((file) => [file, undefined]));
});

test('every workflow has a recorded history', () => {
  const recorded = files.map(
    (file) => read(file).history.events[0].workflowExecutionStartedEventAttributes.workflowType.name,
  );
  const exported = readFileSync(join(ROOT, 'workflows', 'index.ts'), 'utf8').match(/(?<=export \{ )\w+/g);
  expect(recorded).toEqual(expect.arrayContaining(exported));
});

test('a history that the code no longer matches is noticed', async () => {
  const text = readFileSync(
    join(
      __dirname,
      files.find((file) => file.endsWith('confirmed.json')),
    ),
    'utf8',
  );
  expect(await replay([JSON.parse(text.replace('"capturePayment"', '"createInvoice"'))])).toEqual([
    expect.stringMatching(/createInvoice/),
  ]);
});
