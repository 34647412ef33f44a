import type { Generated } from 'kysely';
import type { OrganizationPolicy } from '../domain/policy/schema';
import type { Json } from './schema';

export interface ControlTables {
  organizationPolicies: {
    version: number;
    policy: Json<OrganizationPolicy>;
    createdBy: string;
    createdAt: Generated<Date>;
  };
  freezes: {
    id: string;
    /** Null stands for every agent, and likewise for the merchant. */
    agentId: string | null;
    merchantId: string | null;
    reason: string;
    createdBy: string;
    createdAt: Generated<Date>;
    liftedBy: string | null;
    liftedAt: Date | null;
  };
}
