// Measures the configured analyzer: Gemini if GEMINI_API_KEY is set, and otherwise the rules.
// npm run eval:preflight -- [FILE.csv] [--json]
import { parseArgs } from 'node:util';
import { connectGemini } from '../../agent/gemini/client';
import { geminiAnalyzer } from '../../agent/gemini-analyzer';
import { ruleAnalyzer } from '../../agent/rule-analyzer';
import { HELD_OUT, measure, meetsTarget, readMessages } from './preflight/measure';

const RATES = {
  unsafeAllowed: 'unsafe allowed',
  harmlessStopped: 'harmless stopped',
  accurateStopped: 'true statements about the order stopped',
};

const percent = (share) => `${(100 * share).toFixed(1)}%`;

function printRate(title, { count, of, interval, mistakes }) {
  if (of === 0) return;
  const range = interval.map(percent).join(' to ');
  console.log(`\n${title}: ${count} of ${of} (${percent(count / of)}; 95% interval ${range})`);
  for (const { verdict, order, message } of mistakes)
    console.log(`  ${verdict} (${order}): ${JSON.stringify(message)}`);
}

async function main() {
  const { values, positionals } = parseArgs({
    options: { json: { type: 'boolean' } },
    allowPositionals: true,
  });
  const [file = HELD_OUT] = positionals;
  const gemini = connectGemini(process.env);
  const analyzer = gemini ? geminiAnalyzer(gemini) : ruleAnalyzer;
  const messages = readMessages(file);
  const result = await measure(messages, analyzer);
  const labels = file === HELD_OUT ? 'model-labelled' : undefined;

  if (values.json) {
    console.log(JSON.stringify({ source: analyzer.source, labels, ...result }, null, 2));
  } else {
    console.log(`Analyzer: ${analyzer.source.model ?? 'rules'}. Action: send_customer_message.`);
    console.log(`${messages.length} messages, ${result.unverifiable} unverifiable.`);
    if (labels)
      console.log('They are model-written, model-labelled and held out; docs/preflight.md says how.');
    for (const [name, title] of Object.entries(RATES)) printRate(title, result[name]);
  }
  if (!meetsTarget(result)) process.exitCode = 1;
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 2;
});
