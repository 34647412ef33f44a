/** A person or a model can take minutes. */
export const PATIENCE_MS = 600_000;

export const ask = (words) => console.log(`     ${words}`);

/** Waits for as long as the purchase stays in `state`. Its own deadline bounds that. */
export async function leave(stack, { id }, state, hopedFor) {
  for (;;) {
    const purchase = await stack.owner.get(`/v1/purchases/${id}?until=${hopedFor}`);
    if (purchase.state !== state) return purchase;
  }
}
