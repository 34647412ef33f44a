// State that survives a restart: an append-only file of JSON lines, compacted each time it is opened.
import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';

const HEADER = JSON.stringify({ format: 'countersign-simulator', version: 1 });

/** A null value deletes the key. */
type Entry = [table: string, key: string, value: unknown];

export class Journal {
  private readonly tables = new Map<string, Map<string, unknown>>();
  private readonly descriptor: number;
  private unwritten: Entry[] = [];

  constructor(file: string) {
    const [header = HEADER, ...lines] = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
    if (header !== HEADER) throw new Error(`${file} is not a simulator journal that this version can read.`);
    // Whatever follows the last newline was cut short by a crash.
    for (const line of lines.slice(0, -1)) for (const entry of JSON.parse(line) as Entry[]) this.apply(entry);

    const compacted = [...this.tables].flatMap(([table, rows]) =>
      [...rows].map(([key, value]) => JSON.stringify([[table, key, value]])),
    );
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.tmp`, `${[HEADER, ...compacted].join('\n')}\n`);
    renameSync(`${file}.tmp`, file);
    this.descriptor = openSync(file, 'a');
  }

  table<T>(name: string): Table<T> {
    const rows = this.rowsOf(name) as Map<string, T>;
    const write = (key: string, value: T | null): void => {
      this.apply([name, key, value]);
      this.unwritten.push([name, key, value]);
    };
    return {
      get: (key) => rows.get(key),
      all: () => [...rows.values()],
      put: write,
      delete: (key) => write(key, null),
    };
  }

  /** Writes everything since the last commit as one line, so that a crash keeps all of it or none. */
  commit(): void {
    if (this.unwritten.length > 0) appendFileSync(this.descriptor, `${JSON.stringify(this.unwritten)}\n`);
    this.unwritten = [];
  }

  close(): void {
    this.commit();
    closeSync(this.descriptor);
  }

  private apply([table, key, value]: Entry): void {
    if (value === null) this.rowsOf(table).delete(key);
    else this.rowsOf(table).set(key, value);
  }

  private rowsOf(table: string): Map<string, unknown> {
    const rows = this.tables.get(table) ?? new Map<string, unknown>();
    this.tables.set(table, rows);
    return rows;
  }
}

export interface Table<T> {
  get(key: string): T | undefined;
  /** Oldest first. */
  all(): T[];
  put(key: string, value: T): void;
  delete(key: string): void;
}
