// npm run smoke [-- --interactive]: on a throwaway stack, tries each flow against whichever real services have keys.
import { readRazorpaySettings } from '../../domain/basics/settings';
import { newBuyer } from '../support/buyer';
import { Stack } from '../support/stack';
import startServers from '../support/start-servers';
import { channelFlows } from './channels';
import { geminiFlows } from './gemini';
import { razorpayFlows } from './razorpay';
import { shopFlows } from './shop';

/** Each has a `name`, the variables that it `needs`, whether it is `interactive`, and `run(stack, buyer)`. */
const FLOWS = [...geminiFlows, ...razorpayFlows, ...shopFlows, ...channelFlows];

const isInteractive = ['--interactive', '--pay'].some((flag) => process.argv.includes(flag));

const given = (pattern) =>
  Object.fromEntries(Object.entries(process.env).filter(([name, value]) => value && pattern.test(name)));

function whySkipped({ needs, interactive }) {
  const missing = needs.filter((name) => !process.env[name]);
  if (missing.length > 0) return `set ${missing.join(', ')}`;
  return interactive && !isInteractive ? 'it needs a person: add "-- --interactive"' : null;
}

function razorpayEnvironment() {
  // No webhook can reach this stack, so any secret will do: Checkout's callback and the sweeper see the payment.
  const environment = {
    RAZORPAY_WEBHOOK_SECRET: 'unused',
    ...given(/^RAZORPAYX?_/),
  };
  return { ...environment, RAZORPAY_BASE_URL: readRazorpaySettings(environment).baseUrl };
}

async function tryFlows(flows) {
  const hasRazorpay = process.env.RAZORPAY_KEY_ID && process.env.RAZORPAY_KEY_SECRET;
  const environment = {
    ...given(
      /^((GOOGLE_)?GEMINI_|TELEGRAM_(BOT_TOKEN|API_ROOT)|SMTP_URL|MAIL_FROM|COUNTERSIGN_TRUSTED_HOSTS)/,
    ),
    ...(hasRazorpay && razorpayEnvironment()),
    COUNTERSIGN_SWEEP_INTERVAL: '3s',
  };
  await startServers();
  const stack = new Stack();
  try {
    await stack.start({ environment, parts: ['merchant', 'api', 'worker'] });
    let failures = 0;
    for (const { name, run } of flows) {
      try {
        console.log(`ok   ${name}: ${await run(stack, await newBuyer(stack))}`);
      } catch (error) {
        console.log(`FAIL ${name}: ${error.message}`);
        failures += 1;
      }
    }
    return failures;
  } finally {
    await stack.stop();
  }
}

async function main() {
  const flows = FLOWS.filter((flow) => !whySkipped(flow));
  for (const flow of FLOWS) if (!flows.includes(flow)) console.log(`skip ${flow.name}: ${whySkipped(flow)}`);
  const failures = flows.length > 0 ? await tryFlows(flows) : 0;
  console.log(
    `${flows.length - failures} passed, ${failures} failed, ${FLOWS.length - flows.length} skipped.`,
  );
  return failures === 0;
}

main()
  .catch((error) => console.error(error.message))
  .finally(() => globalThis.stopServers?.())
  .then((passed) => process.exit(passed ? 0 : 1));
