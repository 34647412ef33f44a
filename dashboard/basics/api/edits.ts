import { useState } from 'react';

export interface Edits<T> {
  /** What was read, under what was typed. */
  values: T;
  /** Only what was typed, so that a save cannot undo another person's change to the rest. */
  changed: Partial<T>;
  change: (change: Partial<T>) => void;
}

export function useEdits<T extends object>(saved: T): Edits<T> {
  const [changed, setChanged] = useState<Partial<T>>({});
  return {
    values: { ...saved, ...changed },
    changed,
    change: (change) => setChanged({ ...changed, ...change }),
  };
}
