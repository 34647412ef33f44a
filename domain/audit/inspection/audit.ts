// Audits a dump of the whole log as it streams past. It trusts the keys it is given, and nothing the server says.
import type { TrustedKeys } from '../../basics/jws';
import type { Checkpoint } from '../log/checkpoint';
import type { DumpLine, Finding } from '../log/dump';
import { BooksAudit } from './books-audit';
import { TreeAudit } from './tree-audit';

export interface AuditReport {
  valid: boolean;
  /** How many events the verified checkpoint covers, and how many were too new for it. */
  events: number;
  queued: number;
  purchases: number;
  holds: number;
  envelopes: number;
  /** The last checkpoint that verified. */
  checkpoint: string | null;
  findings: Finding[];
}

export async function auditLog(
  lines: AsyncIterable<DumpLine>,
  keys: TrustedKeys,
  since: Checkpoint | null,
  onProgress: (done: number, total: number) => void,
): Promise<AuditReport> {
  const [tree, books] = [new TreeAudit(keys, since), new BooksAudit()];
  let [total, queued, isWhole] = [0, 0, false];
  let outside: Finding | undefined;

  for await (const line of lines) {
    switch (line.kind) {
      case 'head':
        total = line.size;
        break;
      case 'leaf':
        tree.readLeaf(line);
        if (line.event && !tree.finding) books.replay(line.event);
        onProgress(line.position + 1, total);
        break;
      case 'checkpoint':
        tree.readCheckpoint(line);
        break;
      case 'queued': {
        const { eventId, event } = line;
        queued++;
        if (event) books.replay(event);
        else outside ??= { kind: 'removed', eventId, detail: `Event ${eventId} was removed while queued.` };
        break;
      }
      case 'unlogged': {
        const detail = `Event ${line.eventId} was inserted: it is neither in the log nor in its queue.`;
        outside ??= { kind: 'inserted', eventId: line.eventId, detail };
        break;
      }
      case 'purchase':
        books.comparePurchase(line);
        break;
      case 'envelope':
        books.compareEnvelope(line);
        break;
      case 'end':
        isWhole = true;
    }
  }
  tree.finish();
  books.finish();

  // Books replayed from a damaged log would only bury the damage under its consequences.
  const damage = isWhole ? (tree.finding ?? outside) : UNFINISHED;
  const findings = damage ? [damage] : books.findings;
  const { size: events = 0, note: checkpoint = null } = tree.signed ?? {};
  return { valid: findings.length === 0, events, queued, ...books.compared, checkpoint, findings };
}

const UNFINISHED: Finding = { kind: 'truncated', eventId: null, detail: 'The dump stops before its end.' };
