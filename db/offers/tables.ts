import type { Generated } from 'kysely';
import type { OfferTerms } from '../../domain/offer';
import type { Json } from '../schema';

export interface OfferTables {
  offers: {
    id: string;
    agentId: string;
    requestedBy: string;
    idempotencyKey: string;
    bodyHash: string;
    terms: Json<OfferTerms>;
    expiresAt: Date;
    createdAt: Generated<Date>;
  };
}
