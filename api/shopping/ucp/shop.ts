import { listingOf, readArguments, type Toolbox } from '../../../agent/tools/tool';
import { notFound } from '../../../domain/basics/refusal';
import { UCP_SHOPPING, type UcpVersion } from '../../../domain/merchants/ucp/protocol';
import { toRefusal } from '../../basics/problems';
import type { Firewall } from '../mcp/firewall';
import { CART_OPERATIONS } from './cart';
import { CATALOG_OPERATIONS } from './catalog';
import { CHECKOUT_OPERATIONS } from './checkout';
import { getOrder } from './order';

const OPERATIONS = [...CATALOG_OPERATIONS, ...CART_OPERATIONS, ...CHECKOUT_OPERATIONS, getOrder];

/** UCP's operations as MCP tools. A refusal is a result in UCP's error shape, and only a passing fault is an error. */
export function ucpShop(firewall: Firewall, version: UcpVersion): Toolbox {
  const shopper = { ...firewall.session, firewall };
  return {
    instructions:
      'A Universal Commerce Protocol shop. You cannot approve or pay: give continue_url to a person.',
    list: () => Promise.resolve(OPERATIONS.map(listingOf).map(({ outputSchema, ...listing }) => listing)),
    async call(name, given) {
      try {
        const operation = OPERATIONS.find((candidate) => candidate.name === name);
        if (!operation) throw notFound('operation');
        const result = await operation.run(shopper, readArguments(operation, given));
        const capabilities = operation.capabilities.map(
          (part) => [`${UCP_SHOPPING}.${part}`, [{ version }]] as const,
        );
        return {
          ucp: { version, capabilities: Object.fromEntries(capabilities), payment_handlers: {} },
          ...result,
        };
      } catch (error) {
        const refusal = toRefusal(error, shopper.context.log);
        if (refusal.status >= 429) throw refusal;
        const severity = refusal.status === 400 ? 'recoverable' : 'unrecoverable';
        return {
          ucp: { version, status: 'error' },
          messages: [{ type: 'error', code: refusal.code, content: refusal.message, severity }],
        };
      }
    },
  };
}
