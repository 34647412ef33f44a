// The safety lab's throwaway data is known by its ids, which nothing else can have. So no flag in the database
// can hide a real agent's spending.

/** Other agents' ids start with `agt_`. */
export const LAB_AGENT_PREFIX = 'lab';
export const LAB_MERCHANT_ID = 'countersign-safety-lab';

export function isLabAgent(agentId: string): boolean {
  return agentId.startsWith(`${LAB_AGENT_PREFIX}_`);
}
