/**
 * A sweep's time is limited, and a busy day always has newer work. So purchases that have no workflow come first,
 * and then whichever has been due the longest.
 */
export function inOrderOfNeed<T extends { dueForMs: number }>(
  purchases: T[],
  isRunning: (purchase: T) => boolean,
): T[] {
  return purchases.toSorted((a, b) => Number(isRunning(a)) - Number(isRunning(b)) || b.dueForMs - a.dueForMs);
}
