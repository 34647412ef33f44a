import { MINUTE_MS } from '../../../domain/basics/duration';
import { newId } from '../../../domain/basics/ids';
import { formatRupees, MINIMUM_CHARGE_PAISE } from '../../../domain/basics/money';
import { conflict, invalidField } from '../../../domain/basics/refusal';
import {
  LARGEST_BLOCK_PAISE,
  LONGEST_BLOCK_MS,
  type NewBlock,
  SHORTEST_BLOCK_MS,
} from '../../../domain/payments/blocks/block';
import { lockEnvelope } from '../../authority/envelopes';
import type { Db } from '../../basics/connect';
import type { Row } from '../../basics/schema';
import { lockBlock } from './change';
import { liveBlockId } from './release';

/** Razorpay judges the 90 days by its own clock. */
const CLOCK_MARGIN_MS = 5 * MINUTE_MS;

/** Stores an owner's request for a block. This row is what lets a workflow register it. Returns its id. */
export function createBlock(db: Db, actor: string, request: NewBlock, windowMs: number): Promise<string> {
  return db.transaction().execute(async (transaction) => {
    const envelope = await lockEnvelope(transaction, request.envelopeId);
    const now = envelope.now.getTime();
    if (envelope.status !== 'active' || envelope.expiresAt.getTime() < now + SHORTEST_BLOCK_MS)
      throw conflict('envelope_closed', 'The envelope is closed, or expires within the hour.');
    if (!envelope.agentId || !envelope.merchantId)
      throw conflict('envelope_too_wide', "A block funds one agent's envelope at one merchant.");
    const existing = await liveBlockId(transaction, envelope.id);
    if (existing)
      throw conflict('block_exists', `The envelope already has the block ${existing}. Release it first.`);

    const terms = {
      amountPaise: chooseAmount(request, envelope),
      expiresAt: chooseExpiry(request, envelope, now),
    };
    const id = newId('blk');
    await transaction
      .insertInto('blocks')
      .values({
        ...terms,
        id,
        envelopeId: envelope.id,
        requestedBy: actor,
        payer: JSON.stringify(request.payer),
        status: 'registering',
        authorizeBy: new Date(now + windowMs),
      })
      .execute();
    const summary = `A block of ${formatRupees(terms.amountPaise)} was asked for, to fund the envelope ${envelope.id}.`;
    await (await lockBlock(transaction, id, actor)).record('block.requested', summary, terms);
    return id;
  });
}

function chooseAmount({ amountPaise }: NewBlock, { limitPaise, spentPaise }: Row<'envelopes'>): number {
  const unspentPaise = limitPaise - spentPaise;
  if (unspentPaise < (amountPaise ?? MINIMUM_CHARGE_PAISE))
    throw invalidField(
      'amountPaise',
      `must be at most the ${formatRupees(unspentPaise)} that the envelope has left`,
    );
  return amountPaise ?? Math.min(unspentPaise, LARGEST_BLOCK_PAISE);
}

function chooseExpiry({ expiresAt }: NewBlock, envelope: Row<'envelopes'>, now: number): Date {
  const wanted = expiresAt ? Date.parse(expiresAt) : Infinity;
  if (expiresAt && (wanted < now + SHORTEST_BLOCK_MS || wanted > now + LONGEST_BLOCK_MS + CLOCK_MARGIN_MS))
    throw invalidField('expiresAt', 'must be between an hour and 90 days from now');
  return new Date(Math.min(wanted, envelope.expiresAt.getTime(), now + LONGEST_BLOCK_MS - CLOCK_MARGIN_MS));
}
