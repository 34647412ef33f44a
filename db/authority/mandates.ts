import { sql } from 'kysely';
import { checkMandate, type MandateCheck, type MandateTerms } from '../../domain/authority/mandate';
import type { Verifier } from '../../domain/basics/jws';
import type { Cart } from '../../domain/merchants/cart';
import type { Db } from '../basics/connect';
import { prepare } from '../basics/prepared';
import type { Row } from '../basics/schema';
import { type DealJson, dealJson, readDeal, type StoredDeal, toDeal } from '../merchants/deal';
import type { Hold } from './holds';

export async function verifyMandate(
  db: Db,
  verifier: Verifier,
  hold: Hold & { deal?: StoredDeal },
  mandate: Pick<Row<'mandates'>, 'jti' | 'jws'>,
): Promise<MandateCheck> {
  const { cart, delivery } = hold.deal ?? (await readDeal(db, hold.purchaseId, hold.revision));
  const terms = mandateTerms(hold, cart, mandate.jti);
  const check = checkMandate(mandate.jws, terms, verifier);
  if (!check.valid) return check;
  const isAsReported = hold.status === 'captured' && cart.account?.rail === 'shop';
  if (check.claims.amountPaise !== hold.amountPaise && !isAsReported)
    return { valid: false, detail: "The mandate's amount is not the amount held." };
  if (!delivery) return { valid: false, detail: 'The address is not the one that was authorized.' };
  return check;
}

export function findMandate(
  db: Db,
  { purchaseId, revision }: Pick<Hold, 'purchaseId' | 'revision'>,
): Promise<Row<'mandates'> | undefined> {
  return db
    .selectFrom('mandates')
    .selectAll()
    .where('purchaseId', '=', purchaseId)
    .where('revision', '=', revision)
    .executeTakeFirst();
}

type LiveHold = Hold & {
  deal: StoredDeal;
  mandate: (Pick<Row<'mandates'>, 'jti' | 'jws'> & { isConsumed: boolean }) | null;
};

/** The purchase's live hold, with its deal, and its mandate if one has been signed. */
export async function liveHold(db: Db, purchaseId: string): Promise<LiveHold | undefined> {
  const [hold] = await selectLiveHold(db, purchaseId);
  return hold && { ...hold, deal: toDeal(purchaseId, hold.deal) };
}

const selectLiveHold = prepare<[string], Omit<LiveHold, 'deal'> & { deal: DealJson | null }>(
  (id) => sql`
    select *, ${dealJson(id, sql.ref<number>('holds.revision'))} as deal, (
      select json_build_object('jti', jti, 'jws', jws, 'isConsumed', consumed_at is not null)
      from mandates where purchase_id = holds.purchase_id and revision = holds.revision) as mandate
    from holds where purchase_id = ${id} and status = 'held'`,
);

export function mandateTerms(hold: Hold, cart: Cart, jti: string): MandateTerms {
  const { purchaseId, revision, agentId, policyVersion, authority } = hold;
  return { jti, purchaseId, revision, agentId, cart, policyVersion, authority };
}
