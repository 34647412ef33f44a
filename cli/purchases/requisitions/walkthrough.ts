// Takes a requisition through its questions, and then each of its purchases through payment.
import { type ApiClient, path } from '../../../client/api-client';
import type { Briefing } from '../../../domain/authority/approvals/briefing';
import { formatRupees } from '../../../domain/basics/money';
import { type Caller, may } from '../../../domain/people/access';
import { isOpen } from '../../../domain/purchases/states';
import type { Requisition } from '../../../domain/requisitions/requisition';
import { isUnderWay, type RequisitionState } from '../../../domain/requisitions/states';
import type { Terminal } from '../../basics/terminal';
import { statusText } from '../purchase-text';
import { overtaken, walkThrough } from '../walkthrough';
import { comparisonText, proposalText, requisitionStatus } from './text';

/** Resolves to it as it stands when it ends, or when it waits for something this terminal cannot give. */
export async function walkThroughRequisition(
  client: ApiClient,
  caller: Caller,
  terminal: Terminal,
  id: string,
): Promise<Requisition> {
  const base = path`/v1/requisitions/${id}`;
  const walked = new Set<string>();
  let shownHash: string | null = null;
  let isLeftOpen = false;

  /** Each returns whether it moved the requisition on. */
  const questions: Partial<Record<RequisitionState, (requisition: Requisition) => Promise<boolean>>> = {
    async awaiting_fit(requisition) {
      const { hash, carts } = requisition;
      if (!may(caller, 'answerFit')) return false;
      if (carts.length === 0) {
        terminal.say(
          ...comparisonText(requisition),
          `To take one of these: countersign purchases fit ${id} --pick LINE=CHOICE`,
        );
        return false;
      }
      terminal.say('A yes buys it, if the policy allows. A block pays at once.');
      const accept = await terminal.confirm('Is this what you want?');
      if (accept === null) return false;
      const feedback = accept ? null : await terminal.ask('What should be different? (Enter to skip)');
      await client.post(`${base}/fit`, { accept, hash, feedback: feedback ?? undefined });
      return true;
    },

    async awaiting_approval({ hash, totalPaise, decision }) {
      terminal.say(`It needs approval. ${decision?.detail}`);
      const briefing = caller.role === 'agent' ? null : await client.get<Briefing>(`${base}/approval`);
      if (briefing?.you !== 'asked' && briefing?.asked[0])
        terminal.say(`It is waiting for ${briefing.asked.map(({ name }) => name).join(' or ')}.`);
      const approve =
        briefing?.you === 'asked' ? await terminal.confirm(`Approve ${formatRupees(totalPaise)}?`) : null;
      if (approve === null) return false;
      await client.post(`${base}/approval`, { approve, hash });
      return true;
    },

    async buying({ purchaseIds }) {
      for (const purchaseId of purchaseIds.filter((one) => !walked.has(one))) {
        const purchase = await walkThrough(client, caller, terminal, purchaseId);
        terminal.say(...statusText(purchase));
        walked.add(purchaseId);
        isLeftOpen ||= isOpen(purchase.state);
      }
      if (!isLeftOpen) await client.get(`${base}?until=quoting,awaiting_fit,awaiting_approval`);
      return !isLeftOpen;
    },
  };

  for (;;) {
    const requisition = await client.get<Requisition>(`${base}?until=${Object.keys(questions).join(',')}`);
    if (requisition.hash !== shownHash) terminal.say(...proposalText(requisition));
    shownHash = requisition.hash;
    if (!isUnderWay(requisition.state)) return requisition;

    const question = questions[requisition.state];
    if (!question) terminal.say(...requisitionStatus(requisition));
    else if (!(await question(requisition).catch((error: unknown) => overtaken(error, terminal))))
      return requisition;
  }
}
