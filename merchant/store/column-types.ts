import type { CartLine, Charge, LineGst, TaxSplit } from '../../domain/merchants/cart';
import type { Attributes } from '../../domain/merchants/catalog';
import type { Shipping } from '../../domain/merchants/gst';
import type { OrderRefund } from '../../domain/merchants/merchant-orders';
import type { OfferTerms } from '../../domain/merchants/offer';
import type { TaxDocument } from '../../domain/orders/books/tax-document';
import type { Delivery } from '../../domain/people/address';

/** What each JSON column holds. Every other column's type comes from the migrations. */
export interface JsonColumns {
  'merchants.shipping': Shipping;
  'variants.gst': LineGst;
  'stock_holds.charges': Charge[];
  'stock_holds.tax': TaxSplit;
  'orders.charges': Charge[];
  'orders.refunds': (OrderRefund & { toldAt: string })[];
  'orders.tax': TaxSplit;
  'variants.attributes': Attributes;
  'offers.terms': OfferTerms;
  'stock_holds.lines': CartLine[];
  'orders.lines': CartLine[];
  'tax_documents.content': TaxDocument;
  'orders.delivery': Delivery;
}
