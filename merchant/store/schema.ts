import type { ColumnType, Generated } from 'kysely';
import type { Delivery } from '../../domain/address';
import type { CartLine } from '../../domain/cart';
import type { Attributes } from '../../domain/catalog';
import type { MerchantOrder } from '../../domain/merchant-orders';
import type { OfferTerms } from '../../domain/offer';

type Json<T> = ColumnType<T, string, string>;

export const SCOPES = [
  'catalog:read',
  'catalog:write',
  'offers:write',
  'orders:read',
  'orders:write',
  'orders:ship',
  'console:sign-in',
] as const;
export type Scope = (typeof SCOPES)[number];

export interface Tables {
  merchants: {
    id: string;
    name: string;
    marginBasisPoints: Generated<number>;
    bargainingSecret: Generated<string>;
    createdAt: Generated<Date>;
  };
  apiKeys: {
    id: string;
    name: string;
    hash: string;
    /** Null for a key that serves every merchant. */
    merchantId: string | null;
    scopes: Scope[];
    createdAt: Generated<Date>;
    revokedAt: Date | null;
  };
  consoleSecrets: { hash: string; kind: 'link' | 'session'; merchantId: string; expiresAt: Date };
  products: {
    merchantId: string;
    handle: string;
    title: string;
    description: string;
    brand: string | null;
    category: string;
    imageUrls: string[];
  };
  variants: {
    merchantId: string;
    sku: string;
    productHandle: string;
    title: string;
    pricePaise: number;
    /** Null when stock is not tracked. */
    onHand: number | null;
    onSale: boolean;
    costPaise: number | null;
    /** Null for the merchant's own margin. */
    marginBasisPoints: number | null;
    attributes: Json<Attributes>;
  };
  offers: {
    id: string;
    merchantId: string;
    buyerId: string;
    terms: Json<OfferTerms>;
    expiresAt: Date;
    /** The purchase that redeemed it. */
    purchaseId: string | null;
    createdAt: Generated<Date>;
  };
  stockHolds: {
    purchaseId: string;
    merchantId: string;
    revision: number;
    status: 'held' | 'released' | 'ordered';
    lines: Json<CartLine[]>;
  };
  heldStock: { purchaseId: string; merchantId: string; sku: string; quantity: number; expiresAt: Date };
  orders: {
    id: string;
    merchantId: string;
    purchaseId: string;
    status: MerchantOrder['status'];
    totalPaise: number;
    paymentId: string;
    lines: Json<CartLine[]>;
    delivery: Json<Delivery>;
    shippedAt: Date | null;
    createdAt: Generated<Date>;
  };
  stockMovements: {
    id: Generated<number>;
    merchantId: string;
    sku: string;
    change: number;
    reason: 'sale' | 'cancellation' | 'import' | 'adjustment';
    orderId: string | null;
    createdAt: Generated<Date>;
  };
}
