import type { ColumnType, Generated, Selectable } from 'kysely';
import type { Role } from '../domain/access';
import type { Delivery } from '../domain/address';
import type { Cart, Item } from '../domain/cart';
import type { Envelope } from '../domain/envelope';
import type { Authority } from '../domain/mandate';
import type { PaymentStatus } from '../domain/payment';
import type { Unfilled } from '../domain/plan';
import type { FollowUp } from '../domain/policy/follow-up';
import type { Decision, Policy } from '../domain/policy/schema';
import type { Purchase, Reason, Trouble } from '../domain/purchase';
import type { Refund } from '../domain/refund';
import type { PurchaseState } from '../domain/states';
import type { ControlTables } from './control-tables';
import type { OfferTables } from './offers/tables';
import type { AgentTables } from './shopping/tables';
import type { ReconciliationTables } from './operations/tables';
import type { LogTables } from './log/tables';
import type { PreflightTables } from './preflight/tables';
import type { SignInTables } from './sign-in/tables';
import type { HandsFreeTables, PayMethodColumns } from './blocks/tables';
import type { LabTables } from './lab/tables';

/** Written as text, because pg would send a JavaScript array as a Postgres one. */
export type Json<T> = ColumnType<T, string, string>;
export type OptionalJson<T> = ColumnType<T, string | null | undefined, string | null>;

export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;

export interface Tables
  extends
    PreflightTables,
    HandsFreeTables,
    ControlTables,
    SignInTables,
    LogTables,
    LabTables,
    ReconciliationTables,
    AgentTables,
    OfferTables {
  people: { id: string; name: string; role: Role; enabled: Generated<boolean>; createdAt: Generated<Date> };
  agents: { id: string; name: string; enabled: Generated<boolean>; createdAt: Generated<Date> };
  agentAssignments: { personId: string; agentId: string };
  tokens: {
    id: string;
    hash: string;
    taskId: string | null;
    personId: string | null;
    agentId: string | null;
    createdAt: Generated<Date>;
    expiresAt: Date;
    revokedAt: Date | null;
  };
  policies: {
    agentId: string;
    version: number;
    policy: Json<Policy>;
    createdBy: string;
    createdAt: Generated<Date>;
  };
  addresses: {
    id: string;
    label: string;
    delivery: Json<Delivery>;
    salt: string;
    isDefault: boolean;
    archivedAt: Date | null;
  };
  signingKeys: { kid: string; createdAt: Generated<Date> };
  envelopes: {
    id: string;
    revision: number;
    agentId: string;
    merchantId: string;
    /** An `active` envelope may be past `expiresAt`; it becomes `expired` when a new one takes its place. */
    status: Envelope['status'];
    limitPaise: number;
    heldPaise: Generated<number>;
    spentPaise: Generated<number>;
    maxPerPurchasePaise: number | null;
    expiresAt: Date;
    createdAt: Generated<Date>;
  };
  envelopeGrants: { envelopeId: string; revision: number; jws: string };
  purchases: PurchasesTable;
  carts: {
    purchaseId: string;
    revision: number;
    hash: string;
    cart: Json<Cart>;
    /** The words of the request that each line answers. */
    wanted: Json<{ sku: string; wanted: string }[]>;
  };
  fitAnswers: {
    purchaseId: string;
    revision: number;
    personId: string;
    accept: boolean;
    feedback: string | null;
  };
  approvals: {
    id: string;
    purchaseId: string;
    revision: number;
    cartHash: string;
    personId: string;
    approve: boolean;
    comment: string | null;
    createdAt: Generated<Date>;
  };
  holds: {
    purchaseId: string;
    revision: number;
    agentId: string;
    merchantId: string;
    envelopeId: string | null;
    amountPaise: number;
    cartHash: string;
    policyVersion: number;
    authority: Json<Authority>;
    status: 'held' | 'captured' | 'released';
    /** Velocity counts a purchase by its first hold. */
    isFirst: boolean;
    placedAt: Date;
    settledAt: Date | null;
  };
  mandates: { jti: string; purchaseId: string; revision: number; jws: string; consumedAt: Date | null };
  paymentOrders: {
    id: string;
    purchaseId: string;
    amountPaise: number;
    /** When the sweeper next asks Razorpay about it; null once the watch is over. */
    nextCheckAt: Date | null;
    createdAt: Generated<Date>;
  };
  payments: {
    id: string;
    orderId: string;
    purchaseId: string;
    amountPaise: number;
    status: PaymentStatus;
    /** The token of the block that it debited, if it did. */
    tokenId: string | null;
    failure: string | null;
    createdAt: Generated<Date>;
  };
  refunds: {
    id: string;
    purchaseId: string;
    paymentId: string;
    amountPaise: number;
    kind: Refund['kind'];
    status: Refund['status'];
    requestedBy: string;
    idempotencyKey: string | null;
    bodyHash: string | null;
    providerRefundId: string | null;
    failure: string | null;
    /** The refund that tried again after this one failed. */
    replacedBy: string | null;
    createdAt: Generated<Date>;
  };
  credits: {
    refundId: string;
    purchaseId: string;
    revision: number;
    amountPaise: number;
    createdAt: Generated<Date>;
  };
  webhookEvents: {
    bodyHash: string;
    eventId: string | null;
    type: string;
    orderId: string | null;
    paymentId: string | null;
    receivedAt: Generated<Date>;
  };
  auditEvents: {
    id: Generated<number>;
    version: Generated<1>;
    at: Generated<Date>;
    type: string;
    actor: string;
    agentId: string | null;
    merchantId: string | null;
    purchaseId: string | null;
    number: number | null;
    summary: string;
    data: Json<Record<string, unknown>>;
  };
}

interface PurchasesTable extends PayMethodColumns {
  id: string;
  agentId: string;
  /** A person's id, or the agent's own. */
  requestedBy: string;
  idempotencyKey: string;
  bodyHash: string;
  request: string | null;
  items: OptionalJson<Item[] | null>;
  requestedMerchantId: string | null;
  /** Set if a recurring purchase made it. Such a purchase buys what it can of its items. */
  recurringRunId: string | null;
  offerId: string | null;
  budgetPaise: number | null;
  addressId: string;
  confirmFit: boolean;
  approvalWindowMs: number;
  paymentWindowMs: number;
  /** The unguessable part of the pay URL. */
  payToken: string;

  state: PurchaseState;
  stateSince: Generated<Date>;
  /** How long it spent in each stage that it has left. */
  stageMs: OptionalJson<Partial<Record<PurchaseState, number>>>;
  deadlineAt: Date;
  reason: OptionalJson<Reason | null>;
  trouble: OptionalJson<Trouble | null>;
  merchantId: string | null;
  revision: Generated<number>;
  replans: Generated<number>;
  planning: OptionalJson<Purchase['planning']>;
  unfilled: OptionalJson<Unfilled[]>;
  decision: OptionalJson<Decision | null>;
  followUp: OptionalJson<FollowUp | null>;
  /** Counted before each call, so that a lost reply is known to have possibly left an order behind. */
  orderAttempts: Generated<number>;
  /** The one order that is shown to the payer. */
  orderId: string | null;
  /** The one payment that pays for it. Any other captured money is refunded. */
  paymentId: string | null;
  captureStartedAt: Date | null;
  merchantOrderId: string | null;
  /** When the sweeper next looks for orders whose reply was lost; null if none can exist. */
  orphanSearchAt: Date | null;
  /** Whether the sweeper has woken the workflow since the state last changed. */
  nextNudgeAt: Date | null;
  /** Set once the purchase has ended and its workflow has nothing left to undo. */
  closedAt: Date | null;
  eventCount: Generated<number>;
  createdAt: Generated<Date>;
  updatedAt: Generated<Date>;
}
