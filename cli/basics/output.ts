import type { Command } from 'commander';
import { withLocalTimes } from '../../domain/basics/field-words';
import { dataDirOf, withDataDir } from './data-folder';

/** Product titles and comments must not be able to move the cursor or reorder what a person is about to approve. */
export function plain(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ');
}

export function wantsJson(command: Command): boolean {
  return command.optsWithGlobals<{ json?: boolean }>().json === true;
}

/** Prints the value as JSON under --json, and otherwise the lines that describe it. */
export function show<T>(command: Command, value: T, describe: (value: T) => string | string[]): void {
  if (wantsJson(command)) console.log(JSON.stringify(value, null, 2));
  else console.log(withDataDir([describe(value)].flat().map(plain).join('\n'), dataDirOf(command)));
}

/** Shows a list in the API's shape under --json, and otherwise as a table. */
export function showList<T>(
  command: Command,
  items: T[],
  columns: Record<string, (item: T) => string | number>,
  nextCursor: string | null = null,
): void {
  const cells = items.map((item) => Object.values(columns).map((cell) => String(cell(item))));
  show(command, { items, nextCursor }, () => [
    ...(items.length > 0 ? table([Object.keys(columns), ...cells]) : ['None.']),
    ...(nextCursor ? [`There are more: add --cursor ${nextCursor}`] : []),
  ]);
}

/** Moments are shown in the reader's own time. */
export function table(cells: string[][]): string[] {
  const rows = cells.map((row) => row.map(withLocalTimes));
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
