// The safety lab's throwaway data is known by its ids, which nothing else can have. The databases compute `listed`
// from them, so there is no flag that could be set to hide a real agent's spending.

/** In any other agent's id, `agt_` is followed by a ULID, which has no "l". */
export const LAB_AGENT_PREFIX = 'agt_lab';
export const LAB_MERCHANT_ID = 'countersign-safety-lab';
