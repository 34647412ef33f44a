import type { Bill } from '../../domain/merchants/bill';
import type { ShopTerms } from '../../domain/merchants/merchant-admin';
import type { DeclinedOrder } from '../../domain/merchants/merchant-orders';
import type { Buyer } from '../../domain/merchants/outside';
import type { RegisteredMerchant } from '../../domain/merchants/register';
import { findPricingFlaw, type Seller } from '../../domain/merchants/seller';
import { hostedSeller } from './hosted';
import type { MerchantClient } from './merchant-service';
import { payeeSeller } from './payee';
import type { OutsideShops } from './ucp';
import { ucpSeller } from './ucp/seller';

const MOST_DECLINES = 2_000;

/** Chooses each merchant's Seller by its record. */
export class Sellers {
  constructor(
    private readonly service: MerchantClient,
    readonly outside: OutsideShops,
    private readonly readBuyer: () => Promise<Buyer>,
  ) {}

  /** Any merchant may send a bill, whatever else it sells. */
  of(merchant: RegisteredMerchant, bill?: Bill | null): Seller {
    if (bill) return distrusting(payeeSeller(merchant, bill));

    const { url } = merchant;
    if (url) return distrusting(ucpSeller(this.outside, { ...merchant, url }, this.readBuyer));
    return distrusting(
      merchant.kind === 'hosted' ? hostedSeller(this.service, merchant.id) : payeeSeller(merchant),
    );
  }

  /** The merchant service's shops, with the terms that it prices by. */
  hostedShops(): Promise<ShopTerms[]> {
    return this.service.listMerchants();
  }

  /** Hosted orders that their merchants have declined, and that we have not cancelled in turn. */
  async declinedOrders(): Promise<DeclinedOrder[]> {
    // Some wait for a person, and must not hide the rest.
    const declines: DeclinedOrder[] = [];
    while (declines.length < MOST_DECLINES) {
      const page = await this.service.declinedOrders(declines.at(-1)?.purchaseId);
      if (page.length === 0) break;
      declines.push(...page);
    }
    return declines;
  }
}

/** No seller is trusted, ours included: a pricing that is not what was asked for becomes a refusal. */
function distrusting(seller: Seller): Seller {
  return {
    ...seller,
    async quote(wanted) {
      const answer = await seller.quote(wanted);
      return (answer.outcome === 'quoted' && findPricingFlaw(wanted.items, answer)) || answer;
    },
    async reserve(deal, terms) {
      const answer = await seller.reserve(deal, terms);
      return (answer.outcome === 'changed' && findPricingFlaw(terms.cart.lines, answer)) || answer;
    },
  };
}
