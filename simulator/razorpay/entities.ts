// Razorpay's entities, in Razorpay's own spelling.
import { randomInt } from 'node:crypto';

/** Razorpay sends empty notes as an array. */
export type Notes = Record<string, unknown> | [];

export interface Order {
  id: string;
  entity: 'order';
  amount: number;
  amount_paid: number;
  amount_due: number;
  currency: string;
  receipt: string | null;
  offer_id: null;
  status: 'created' | 'attempted' | 'paid';
  attempts: number;
  notes: Notes;
  created_at: number;
}

export interface Payment {
  id: string;
  entity: 'payment';
  amount: number;
  currency: string;
  status: 'created' | 'authorized' | 'captured' | 'refunded' | 'failed';
  order_id: string;
  method: string;
  captured: boolean;
  amount_refunded: number;
  refund_status: null | 'partial' | 'full';
  email: string | null;
  contact: string;
  notes: Notes;
  fee: number | null;
  tax: number | null;
  error_code: string | null;
  error_description: string | null;
  error_reason: string | null;
  /** Both are set on a payment that registers or debits a block. */
  customer_id?: string;
  token_id?: string;
  acquirer_data: Record<string, string>;
  created_at: number;
}

export interface Refund {
  id: string;
  entity: 'refund';
  amount: number;
  currency: string;
  payment_id: string;
  receipt: string | null;
  notes: Notes;
  status: 'pending' | 'processed' | 'failed';
  speed_requested: string;
  created_at: number;
}

export interface Customer {
  id: string;
  entity: 'customer';
  name: string;
  email: string;
  contact: string;
  created_at: number;
}

export interface Token {
  id: string;
  entity: 'token';
  method: 'upi';
  recurring: true;
  recurring_details: {
    status: 'initiated' | 'confirmed' | 'rejected' | 'cancelled';
    failure_reason: string | null;
    amount_blocked: number;
    amount_debited: number;
  };
  max_amount: number;
  expired_at: number;
}

export interface PaymentLink {
  id: string;
  amount: number;
  amount_paid: number;
  currency: string;
  reference_id: string;
  description: string;
  /** 0 when unset. */
  expire_by: number;
  notes: Notes | null;
  status: 'created' | 'paid' | 'expired' | 'cancelled';
  short_url: string;
  /** Absent until a payer opens the link. */
  order_id?: string;
  created_at: number;
}

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

export function newId(prefix: string): string {
  return `${prefix}_${Array.from({ length: 14 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('')}`;
}

export function nowSeconds(): number {
  return Math.floor(Date.now() / 1_000);
}

export function collection<T>(items: T[]): { entity: 'collection'; count: number; items: T[] } {
  return { entity: 'collection', count: items.length, items };
}
