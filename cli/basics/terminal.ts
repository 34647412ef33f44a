import { createInterface } from 'node:readline';
import { withDataDir } from './data-folder';
import { plain } from './output';

/** Questions and progress go to `output`, which is standard error when standard output is to hold JSON. */
export function openTerminal(
  output: NodeJS.WriteStream,
  { yes, dataDir }: { yes: boolean; dataDir: string },
): Terminal & { close(): void } {
  const input = yes ? undefined : createInterface({ input: process.stdin });
  const lines = input?.[Symbol.asyncIterator]();
  const say = (...text: string[]): void =>
    void output.write(text.map((line) => `${withDataDir(plain(line), dataDir)}\n`).join(''));

  async function ask(question: string): Promise<string | null> {
    output.write(`${plain(question)} `);
    const line = await lines?.next();
    const answer = line && !line.done ? line.value.trim() : null;
    if (answer === null || !process.stdin.isTTY) say(answer ?? '');
    return answer;
  }

  async function confirm(question: string): Promise<boolean | null> {
    if (yes) {
      say(`${question} yes`);
      return true;
    }
    const answer = await ask(`${question} [y/n]`);
    if (answer === null) return null;
    return /^(y|yes|n|no)$/i.test(answer) ? /^y/i.test(answer) : confirm(question);
  }

  return { say, ask, confirm, close: () => input?.close() };
}

/** Prints nothing, and gives every question the same answer. */
export function answering(answer: boolean): Terminal {
  return { say: () => undefined, confirm: () => Promise.resolve(answer), ask: () => Promise.resolve(null) };
}

export interface Terminal {
  say(...lines: string[]): void;
  /** Null when there is no input to be had. */
  confirm(question: string): Promise<boolean | null>;
  ask(question: string): Promise<string | null>;
}
