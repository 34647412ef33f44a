import { monotonicFactory } from 'ulid';

const nextUlid = monotonicFactory();

/** Ids sort by creation time, so lists page by id. They are names, not secrets. */
export function newId(prefix: string): string {
  return `${prefix}_${nextUlid().toLowerCase()}`;
}
