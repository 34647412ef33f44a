// Replays the events into states, holds, approvals and envelope balances, and compares those with the tables.
import { canonicalJson } from '../../basics/canonical';
import { formatRupees } from '../../basics/money';
import type { EndState } from '../../purchases/states';
import { type BookedHold, type DumpedEvent, type DumpLine, type Finding, nameOf } from '../log/dump';
import { dataOf, endOf, followsFrom } from '../receipt/facts';

const MAXIMUM_FINDINGS = 20;

type ReplayedPurchase = Omit<DumpLine<'purchase'>, 'kind' | 'id' | 'state'> & {
  lastEventId: number;
  end: EndState | undefined;
};
type ReplayedEnvelope = Omit<DumpLine<'envelope'>, 'kind' | 'id'>;

export class BooksAudit {
  readonly findings: Finding[] = [];
  readonly compared = { purchases: 0, holds: 0, envelopes: 0 };
  private readonly purchases = new Map<string, ReplayedPurchase>();
  private readonly envelopes = new Map<string, ReplayedEnvelope>();

  replay(event: DumpedEvent): void {
    try {
      if (event.purchaseId === null) this.replayOnEnvelope(event);
      else this.replayOnPurchase(event, event.purchaseId);
    } catch {
      this.find('books', event.id, `${nameOf(event)} does not follow from the events before it.`);
    }
  }

  comparePurchase({ id, state, eventCount, approvalIds, holds }: DumpLine<'purchase'>): void {
    const logged = this.purchases.get(id) ?? newPurchase();
    this.purchases.delete(id);
    this.compared.purchases++;
    this.compared.holds += holds.length;
    if (logged.eventCount > eventCount) {
      const detail = `Event ${logged.lastEventId} was inserted: it is number ${logged.eventCount} of ${id}, which counts ${eventCount}.`;
      this.find('inserted', logged.lastEventId, detail);
    } else if (logged.eventCount < eventCount) {
      this.find('removed', null, `Event number ${logged.eventCount + 1} of ${id} was removed.`);
    }
    if (!followsFrom(state, logged.end)) this.differ(`The state of ${id}`, state, logged.end ?? 'no end');
    if (canonicalJson(approvalIds.toSorted()) !== canonicalJson(logged.approvalIds.toSorted()))
      this.differ(`The approvals of ${id}`, approvalIds.join(', '), logged.approvalIds.join(', '));
    if (canonicalJson(holds) !== canonicalJson(logged.holds))
      this.differ(
        `The holds of ${id}`,
        holds.map(holdText).join('; '),
        logged.holds.map(holdText).join('; '),
      );
  }

  compareEnvelope({ kind, id, ...stored }: DumpLine<'envelope'>): void {
    const logged = this.envelopes.get(id);
    this.envelopes.delete(id);
    this.compared.envelopes++;
    if (!logged || canonicalJson(stored) !== canonicalJson(logged))
      this.differ(`The envelope ${id}`, envelopeText(stored), logged ? envelopeText(logged) : '');
  }

  finish(): void {
    for (const id of [...this.purchases.keys(), ...this.envelopes.keys()])
      this.find('books', null, `${id} is in the log and not in the tables.`);
  }

  private replayOnEnvelope(event: DumpedEvent): void {
    if (event.type === 'envelope.granted' || event.type === 'envelope.extended') {
      const { envelopeId, limitPaise } = dataOf(event, event.type);
      this.envelope(envelopeId).limitPaise = limitPaise;
    } else if (event.type === 'envelope.revoked') {
      this.envelope(dataOf(event, event.type).envelopeId).revoked = true;
    }
  }

  private replayOnPurchase(event: DumpedEvent, purchaseId: string): void {
    const purchase = this.purchases.get(purchaseId) ?? newPurchase();
    this.purchases.set(purchaseId, purchase);
    const [expected, number] = [purchase.eventCount + 1, event.number ?? 0];
    if (number !== expected) {
      const detail = `${nameOf(event)} stands where number ${expected} should.`;
      this.find(number > expected ? 'removed' : 'inserted', event.id, detail);
    }
    purchase.eventCount = Math.max(number, purchase.eventCount);
    purchase.lastEventId = event.id;
    purchase.end = endOf(event) ?? purchase.end;

    switch (event.type) {
      case 'approval.granted':
      case 'approval.refused':
        purchase.approvalIds = purchase.approvalIds.concat(dataOf(event, event.type).approvalId);
        return;
      case 'hold.placed': {
        const { revision, amountPaise, envelopeId } = dataOf(event, event.type);
        const hold = {
          revision,
          agentId: event.agentId,
          amountPaise,
          envelopeId,
          status: 'held',
          creditedPaise: 0,
        };
        // Unlike push, concat leaves no spare room, which counts when there is an array for every purchase.
        purchase.holds = purchase.holds.concat(hold);
        return this.move(hold, amountPaise, 0);
      }
      case 'hold.captured':
      case 'hold.released': {
        const hold = holdOf(purchase, dataOf(event, event.type).revision, 'held');
        hold.status = event.type === 'hold.captured' ? 'captured' : 'released';
        return this.move(hold, -hold.amountPaise, hold.status === 'captured' ? hold.amountPaise : 0);
      }
      case 'hold.corrected': {
        const { revision, amountPaise } = dataOf(event, event.type);
        const hold = holdOf(purchase, revision, 'captured');
        this.move(hold, 0, amountPaise - hold.amountPaise);
        hold.amountPaise = amountPaise;
        return;
      }
      case 'hold.credited': {
        const { revision, amountPaise } = dataOf(event, event.type);
        const hold = holdOf(purchase, revision, 'captured');
        hold.creditedPaise += amountPaise;
        return this.move(hold, 0, -amountPaise);
      }
    }
  }

  private move({ envelopeId }: BookedHold, heldPaise: number, spentPaise: number): void {
    if (envelopeId === null) return;
    const envelope = this.envelope(envelopeId);
    envelope.heldPaise += heldPaise;
    envelope.spentPaise += spentPaise;
  }

  private envelope(id: string): ReplayedEnvelope {
    const envelope = this.envelopes.get(id) ?? { limitPaise: 0, heldPaise: 0, spentPaise: 0, revoked: false };
    this.envelopes.set(id, envelope);
    return envelope;
  }

  private differ(what: string, stored: string, logged: string): void {
    this.find(
      'books',
      null,
      `${what}: the tables have ${stored || 'none'}; the log has ${logged || 'none'}.`,
    );
  }

  private find(kind: Finding['kind'], eventId: number | null, detail: string): void {
    if (this.findings.length < MAXIMUM_FINDINGS) this.findings.push({ kind, eventId, detail });
  }
}

const newPurchase = (): ReplayedPurchase => ({
  eventCount: 0,
  lastEventId: 0,
  end: undefined,
  approvalIds: [],
  holds: [],
});

function holdOf({ holds }: ReplayedPurchase, revision: number, status: string): BookedHold {
  const hold = holds.find((candidate) => candidate.revision === revision && candidate.status === status);
  if (!hold) throw new Error(`No hold is ${status}.`);
  return hold;
}

function holdText({ agentId, amountPaise, status, envelopeId, creditedPaise }: BookedHold): string {
  const credited = creditedPaise > 0 ? `, ${formatRupees(creditedPaise)} credited` : '';
  return `${formatRupees(amountPaise)} ${status} for ${agentId}${envelopeId ? ` on ${envelopeId}` : ''}${credited}`;
}

function envelopeText({ limitPaise, heldPaise, spentPaise, revoked }: ReplayedEnvelope): string {
  const [limit, held, spent] = [limitPaise, heldPaise, spentPaise].map(formatRupees);
  return `${held} held and ${spent} spent of ${limit}${revoked ? ', revoked' : ''}`;
}
