// One round of competition: every merchant quotes at once, those that can may bid, and the cheapest split wins.
import { type Pricing, totalOf } from '../../domain/merchants/cart';
import type { RegisteredMerchant } from '../../domain/merchants/register';
import { isOpenNeed, type Need, type Option } from '../../domain/requisitions/needs';
import type { LeftOut, Proposal } from '../../domain/requisitions/proposal';
import { shippingOn } from '../../domain/requisitions/split';
import {
  award,
  type Awards,
  fixedCharges,
  quoteOf,
  savingOf,
  type Tender,
} from '../../domain/requisitions/tender';
import { askForTender, type Desk, holdRounds, inTime, NoQuote, priceAward } from './tenders';

/** A winner's own price for its lines can upset the split. It is chosen again, but not for ever. */
const MOST_PASSES = 3;

export interface Contest {
  needs: Need[];
  merchants: RegisteredMerchant[];
  /** Products that must not be bought, and why. */
  refusals: Map<Option, string>;
  auctionAbovePaise: number | null;
}

export interface Result extends Pick<Proposal, 'quotes' | 'leftOut' | 'saving'> {
  needs: Need[];
  winners: { merchantId: string; pricing: Pricing; isBid: boolean }[];
  /** Nobody who was asked has answered. */
  isOutage: boolean;
}

export async function compete(desk: Desk, contest: Contest): Promise<Result> {
  const { needs, merchants, refusals, auctionAbovePaise } = contest;
  const open = new Map([...needs.entries()].filter(([, need]) => isOpenNeed(need)));
  const absent = new Map<RegisteredMerchant, NoQuote>();
  const answers = await Promise.all(
    merchants.map(async (merchant) => {
      const answer = await inTime(desk, (signal) => askForTender(desk, merchant, open, refusals, signal));
      if (answer instanceof NoQuote) absent.set(merchant, answer);
      return answer instanceof NoQuote || !answer ? [] : [answer];
    }),
  );
  const standing = (): Tender[] => answers.flat().filter(({ merchant }) => !absent.has(merchant));

  if (auctionAbovePaise !== null && award(needs, standing()).totalPaise > auctionAbovePaise)
    await Promise.all(standing().map((tender) => inTime(desk, (signal) => holdRounds(desk, tender, signal))));

  let awards: Awards = new Map();
  const prices = new Map<Tender, Pricing>();
  for (let [pass, isSettled] = [1, false]; pass <= MOST_PASSES && !isSettled; pass++) {
    ({ awards } = award(needs, standing()));
    prices.clear();
    const asExpected = await Promise.all(
      [...awards].map(async ([tender, places]) => {
        const price = await inTime(desk, () => priceAward(desk, tender, places));
        if (price instanceof NoQuote) return !absent.set(tender.merchant, price);
        prices.set(tender, price);
        return !learnShipping(tender, price);
      }),
    );
    isSettled = asExpected.every(Boolean);
  }
  for (const tender of awards.keys()) if (!prices.has(tender)) awards.delete(tender);

  const winners = [...awards.keys()].flatMap((tender) => {
    const pricing = prices.get(tender);
    const isBid = totalOf(tender.pricing.lines) < totalOf(tender.listed.lines);
    return pricing ? { merchantId: tender.merchant.id, pricing, isBid } : [];
  });
  const totalPaise = winners.reduce((sum, { pricing }) => sum + pricing.totalPaise, 0);
  return {
    needs: needs.map((need, place) => (open.has(place) ? decided(need, place, awards, refusals) : need)),
    winners,
    quotes: standing().map((tender) => quoteOf(tender, awards.get(tender) ?? [])),
    leftOut: [...absent].map(([{ id, name }, { reason }]): LeftOut => ({
      merchantId: id,
      merchantName: name,
      reason,
    })),
    saving: savingOf(standing(), awards, totalPaise),
    isOutage: merchants.length > 0 && merchants.every((merchant) => absent.get(merchant)?.isSilence),
  };
}

/** Says whether the merchant charged more for shipping than was reckoned. From then on, that is reckoned with. */
function learnShipping(tender: Tender, price: Pricing): boolean {
  const flatPaise = fixedCharges(price);
  if (flatPaise <= shippingOn(tender.shipping, price.totalPaise - flatPaise)) return false;
  const isFreeForAll = fixedCharges(tender.pricing) === 0;
  tender.shipping = { flatPaise, ...(isFreeForAll && { freeFromPaise: tender.pricing.totalPaise }) };
  return true;
}

function decided(need: Need, place: number, awards: Awards, refusals: Map<Option, string>): Need {
  const [winner] = [...awards].find(([, places]) => places.includes(place)) ?? [];
  const chosen = winner?.options.get(place) ?? null;
  if (chosen || need.options.length === 0) return { ...need, chosen, reason: chosen ? null : need.reason };
  const refusal = need.options.map((option) => refusals.get(option)).find(Boolean);
  return { ...need, chosen, reason: refusal ?? 'The merchants that have it were left out.' };
}
