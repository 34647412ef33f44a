// Are these the purchase's events, all of them, as the log holds them?
import { base64 } from '@scure/base';
import { sha256Hex } from '../../basics/canonical';
import { asOf, openJws, type TrustedKeys } from '../../basics/jws';
import type { AuditEvent } from '../event';
import { type Checkpoint, eventHash, openCheckpoint } from '../log/checkpoint';
import { verifyInclusion } from '../log/merkle';
import { demand } from './checklist';
import { endOf, followsFrom } from './facts';
import { type Receipt, type Statement, STATEMENT_TYPE, statementSchema } from './format';

export interface Evidence {
  receipt: Receipt;
  keys: TrustedKeys;
  /** Each is null unless a trusted key signed it. */
  checkpoint: Checkpoint | null;
  statement: Statement | null;
}

export function gatherEvidence(receipt: Receipt, keys: TrustedKeys): Evidence {
  return {
    receipt,
    keys,
    checkpoint: openCheckpoint(receipt.checkpoint, keys),
    statement: openJws(STATEMENT_TYPE, statementSchema, receipt.statement, keys),
  };
}

/** The keys that were good when this event entered the log. */
export function keysAt({ receipt, keys }: Evidence, event: AuditEvent): TrustedKeys {
  return asOf(keys, receipt.proofs[receipt.events.indexOf(event)]?.index ?? Infinity);
}

export function checkCheckpoint({ checkpoint }: Evidence): string {
  demand(
    checkpoint,
    'The checkpoint was changed, or no trusted key signed it. After a key rotation, get the public keys again. After a revocation, get the receipt again.',
  );
  return `A trusted key signed the log at ${checkpoint.size} events.`;
}

export function checkStatement({ receipt, statement }: Evidence): string {
  demand(statement, 'The statement was changed, or no trusted key signed it.');
  demand(statement.purchaseId === receipt.purchaseId, 'The statement is for another purchase.');
  demand(statement.checkpointDigest === sha256Hex(receipt.checkpoint), 'It names another checkpoint.');
  return `As of ${new Date(statement.iat * 1_000).toUTCString()}, the purchase was ${statement.state}.`;
}

export function checkCompleteness({ receipt: { events, purchaseId }, statement }: Evidence): string {
  const count = statement?.eventCount ?? 0;
  for (let number = 1; number <= count; number++) {
    const event = events[number - 1];
    if (event?.number !== number) {
      const isElsewhere = events.some((other) => other.number === number);
      demand(false, `Event ${number} of ${count} is ${isElsewhere ? 'out of place' : 'missing'}.`);
    }
    demand(event.purchaseId === purchaseId, `Event ${number} belongs to another purchase.`);
  }
  demand(events.length === count, `There are ${events.length} events, and the signed count is ${count}.`);
  // The state and the count come from a row that can be edited, so they must at least agree with the events.
  const [state, end] = [statement?.state ?? '', events.map(endOf).findLast(Boolean)];
  demand(
    followsFrom(state, end),
    `The statement says ${state}, and the events say ${end ?? 'it is still open'}.`,
  );
  return `Events 1 to ${count} are here, in order.`;
}

export function checkInclusion({ receipt, checkpoint }: Evidence): string {
  const events = [...receipt.events, ...(receipt.requisition?.events ?? [])];
  const proofs = [...receipt.proofs, ...(receipt.requisition?.proofs ?? [])];
  demand(proofs.length === events.length, `There are ${proofs.length} proofs for ${events.length} events.`);
  for (const [place, event] of events.entries()) {
    const proof = proofs[place];
    const hashes = proof?.hashes.map((hash) => base64.decode(hash)) ?? [];
    demand(
      proof && checkpoint && verifyInclusion(eventHash(event), proof.index, hashes, checkpoint),
      `Event ${event.number ?? event.id} is not in the log as it stands here: it, or its proof, was changed.`,
    );
  }
  return "Every event's proof leads to the checkpoint's root.";
}
