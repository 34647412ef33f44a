import type { CartLine } from '../../domain/merchants/cart';
import type { Attributes } from '../../domain/merchants/catalog';
import type { OfferTerms } from '../../domain/merchants/offer';
import type { Delivery } from '../../domain/people/address';

/** What each JSON column holds. Every other column's type comes from the migrations. */
export interface JsonColumns {
  'variants.attributes': Attributes;
  'offers.terms': OfferTerms;
  'stock_holds.lines': CartLine[];
  'orders.lines': CartLine[];
  'orders.delivery': Delivery;
}
