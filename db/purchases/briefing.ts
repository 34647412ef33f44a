import { sql } from 'kysely';
import type { Briefing } from '../../domain/authority/approvals/briefing';
import { stepText } from '../../domain/authority/approvals/route';
import { mayStepIn, type Question, turnOf } from '../../domain/authority/approvals/turn';
import { conflict } from '../../domain/basics/refusal';
import type { Cart } from '../../domain/merchants/cart';
import type { Db } from '../basics/connect';
import { peekPurchase } from './change';
import { toLimit } from '../authority/budgets';
import { readDocket } from '../authority/docket';
import { findEnvelopes, heldBy } from '../authority/envelope-views';
import { readMessages } from '../authority/approvals/messages';
import { readRoster } from '../authority/approvals/roster';

export async function readBriefing(db: Db, readerId: string, purchaseId: string): Promise<Briefing> {
  const purchase = await peekPurchase(db, purchaseId);
  if (purchase.revision === 0) throw conflict('wrong_state', 'The purchase has no cart to approve.');
  const { cart, hash, question } = await readDocket(db, purchaseId);
  return briefOn(db, readerId, purchase, { hash, question, carts: [cart] });
}

/** For a purchase's one cart, or a requisition's several. */
export async function briefOn(
  db: Db,
  readerId: string,
  {
    id: subjectId,
    state,
    agentId,
    teamId,
  }: { id: string; state: string; agentId: string; teamId: string | null },
  { hash, question, carts }: { hash: string; question: Question; carts: Cart[] },
): Promise<Briefing> {
  const merchantIds = carts.map(({ merchantId }) => merchantId);
  const applies = sql<boolean>`${heldBy(agentId, teamId)} and (merchant_id is null or merchant_id = any(${merchantIds}))`;
  const [roster, envelopes, lastPrices, messages, people] = await Promise.all([
    readRoster(db),
    findEnvelopes(db, applies),
    Promise.all(carts.map((cart) => readLastPrices(db, subjectId, cart))),
    readMessages(db, subjectId),
    db.selectFrom('people').select(['id', 'name']).execute(),
  ]);
  const nameOf = (personId: string): string => people.find(({ id }) => id === personId)?.name ?? personId;
  const isOpen = state === 'awaiting_approval';
  const asked = isOpen
    ? turnOf(question, roster).asked.map(({ person: { id, name } }) => ({ id, name }))
    : [];
  const reader = roster.find(({ id }) => id === readerId);
  const otherwise = isOpen && reader && mayStepIn(question, roster, reader) ? 'may_step_in' : 'not_asked';
  return {
    cartHash: hash,
    steps: (question.route?.steps ?? []).map((step, index) => {
      const given = question.given.find(({ seat }) => seat?.step === index + 1);
      return { who: stepText(step, nameOf), approvedBy: given ? nameOf(given.personId) : null };
    }),
    asked,
    you: asked.some(({ id }) => id === readerId) ? 'asked' : otherwise,
    budgets: envelopes.map(toLimit),
    lastPrices: lastPrices.flat(),
    messages: messages.map(({ actor, text, at }) => ({ from: nameOf(actor), text, at: at.toISOString() })),
  };
}

/** Looks through the merchant's last 500 confirmed purchases. */
async function readLastPrices(db: Db, purchaseId: string, cart: Cart): Promise<Briefing['lastPrices']> {
  const { rows } = await sql<{ merchantId: string; sku: string; unitPricePaise: number; at: Date }>`
    select distinct on (line ->> 'sku') cart ->> 'merchantId' as merchant_id, line ->> 'sku' as sku,
      (line ->> 'unitPricePaise')::bigint as unit_price_paise, at
    from (
      select id as purchase_id, revision, state_since as at from purchases
      where merchant_id = ${cart.merchantId} and state = 'confirmed' and id <> ${purchaseId} order by id desc limit 500
    ) as bought join carts using (purchase_id, revision), jsonb_array_elements(cart -> 'lines') as line
    where line ->> 'sku' = any(${cart.lines.map(({ sku }) => sku)})
    order by line ->> 'sku', at desc`.execute(db);
  return rows.map((row) => ({ ...row, at: row.at.toISOString() }));
}
