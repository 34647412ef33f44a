import { useState } from 'react';
import { useAsOpened } from './hooks';

export interface Edits<T> {
  /** What was read, under what was typed. */
  values: T;
  /** Only what was typed. */
  changed: Partial<T>;
  /** What the form was opened on. Pass it to `api.patch`. */
  read: T;
  change: (change: Partial<T>) => void;
}

export function useEdits<T extends object>(saved: T): Edits<T> {
  const [changed, setChanged] = useState<Partial<T>>({});
  const read = useAsOpened(saved);
  return {
    read,
    values: { ...read, ...changed },
    changed,
    change: (change) => setChanged({ ...changed, ...change }),
  };
}
