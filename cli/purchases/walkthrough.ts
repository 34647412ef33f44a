// Takes a purchase through its questions, as far as the person at the terminal can and will.
import { type ApiClient, path } from '../../client/api-client';
import type { Briefing } from '../../domain/authority/approvals/briefing';
import type { PasskeyList } from '../../domain/authority/passkeys/enrolment';
import { needsPasskey } from '../../domain/authority/passkeys/trust';
import { formatRupees } from '../../domain/basics/money';
import { Refusal } from '../../domain/basics/refusal';
import { SetupError } from '../../domain/basics/settings';
import { type Caller, may } from '../../domain/people/access';
import type { Purchase } from '../../domain/purchases/purchase';
import { isOpen } from '../../domain/purchases/states';
import type { Terminal } from '../basics/terminal';
import { cartText, statusText } from './purchase-text';

/** Resolves to the purchase as it stands when it ends, or when it waits for something this terminal cannot give. */
export async function walkThrough(
  client: ApiClient,
  caller: Caller,
  terminal: Terminal,
  id: string,
): Promise<Purchase> {
  const base = path`/v1/purchases/${id}`;
  let shownHash: string | undefined;
  let hasPaid = false;

  /** Each returns whether it moved the purchase on. */
  const questions: Partial<Record<Purchase['state'], (purchase: Purchase) => Promise<boolean>>> = {
    async awaiting_fit({ cart }) {
      if (may(caller, 'answerFit'))
        terminal.say('A yes buys it, if the policy allows. A block pays at once.');
      const accept = may(caller, 'answerFit') ? await terminal.confirm('Is this what you want?') : null;
      if (accept === null) return false;
      const feedback = accept ? null : await terminal.ask('What should be different? (Enter to skip)');
      await client.post(`${base}/fit`, { accept, cartHash: cart?.hash, feedback: feedback ?? undefined });
      return true;
    },

    async awaiting_approval({ id, cart, decision, approvals }) {
      if (approvals.some(({ personId, cartHash }) => personId === caller.id && cartHash === cart?.hash)) {
        terminal.say('You have approved it. A different person must approve it too.');
        return false;
      }
      terminal.say(`It needs approval. ${decision?.detail}`);
      const briefing = caller.role === 'agent' ? null : await client.get<Briefing>(`${base}/approval`);
      if (decision?.route && briefing?.asked[0])
        terminal.say(`It is waiting for ${briefing.asked.map(({ name }) => name).join(' or ')}.`);
      else if (briefing?.you === 'not_asked') terminal.say('You may not, so someone else must approve it.');
      if (briefing?.you === 'asked' && needsPasskey(decision)) {
        const { origin } = await client.get<PasskeyList>('/v1/passkeys');
        terminal.say(`Approve it at ${origin}/purchases/${id}`);
        return false;
      }
      const approve =
        briefing?.you === 'asked'
          ? await terminal.confirm(`Approve ${formatRupees(cart?.totalPaise ?? 0)}?`)
          : null;
      if (approve === null) return false;
      await client.post(`${base}/approval`, { approve, cartHash: cart?.hash });
      return true;
    },

    async awaiting_payment({ payment, shop }) {
      if (!payment || shop?.isPayable === false) return false;
      terminal.say(`Pay at ${payment.url}`);
      if (!payment.simulatorUrl || caller.role === 'agent') return false;
      if (!(await terminal.confirm('Pay it now on the simulator (no money moves)?'))) return false;
      // A link is paid at Razorpay alone, and we hear of it by webhook.
      if (payment.linkId) await payOnSimulator(payment.simulatorUrl, path`/_sim/links/${payment.linkId}/pay`);
      else
        await client.post(
          '/v1/checkout/callback',
          await payOnSimulator(payment.simulatorUrl, path`/_sim/orders/${payment.orderId ?? ''}/pay`),
        );
      return (hasPaid = true);
    },
  };

  for (;;) {
    const purchase = await client.get<Purchase>(
      `${base}?until=${hasPaid ? 'confirmed' : Object.keys(questions).join(',')}`,
    );
    if (purchase.cart && purchase.cart.hash !== shownHash) terminal.say(...cartText(purchase));
    shownHash = purchase.cart?.hash;
    if (!isOpen(purchase.state)) return purchase;

    const question = hasPaid ? undefined : questions[purchase.state];
    if (!question) terminal.say(...statusText(purchase));
    else if (!(await question(purchase).catch((error: unknown) => overtaken(error, terminal))))
      return purchase;
  }
}

/** Whether to read the purchase again: yes if someone answered first or time ran out, no if it is not ours to approve. */
export function overtaken(error: unknown, terminal: Terminal): boolean {
  if (!(error instanceof Refusal)) throw error;
  const isForAnother = ['self_approval', 'already_approved'].includes(error.code);
  if (error.status !== 409 && !isForAnother) throw error;
  terminal.say(error.message);
  return !isForAnother;
}

async function payOnSimulator(simulatorUrl: string, route: string): Promise<object> {
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ outcome: 'success' }),
  };
  const response = await fetch(simulatorUrl + route, request).catch(() => null);
  if (!response?.ok) throw new SetupError(`The simulator at ${simulatorUrl} did not take the payment.`);
  return (await response.json()) as object;
}
