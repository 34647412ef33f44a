// Rebuilds the tree from the events, leaf by leaf, and finds the first place where it departs from what was signed.
import { base64 } from '@scure/base';
import { asOf, type TrustedKeys } from '../../basics/jws';
import { type Checkpoint, eventHash, openCheckpoint } from '../log/checkpoint';
import { type DumpedEvent, type DumpLine, type Finding, nameOf } from '../log/dump';
import { Frontier, sameBytes } from '../log/merkle';

const hashOf = (event: DumpedEvent): string => base64.encode(eventHash(event));

export class TreeAudit {
  finding: Finding | undefined;
  /** The last checkpoint that verified. */
  signed: { size: number; note: string } | undefined;
  private readonly tree = new Frontier();
  /** The first event that did not match its leaf, in case a later one explains it. */
  private mismatch: { event: DumpedEvent; hash: string } | undefined;
  /** Between two checkpoints ids ascend. If a root is wrong, the first that does not is the likely cause. */
  private descent: Finding | undefined;
  private previous: DumpedEvent | undefined;
  private extendsSaved = false;

  constructor(
    private readonly keys: TrustedKeys,
    private readonly since: Checkpoint | null,
  ) {}

  readLeaf({ position, eventId, hash, event }: DumpLine<'leaf'>): void {
    if (this.finding) return this.explainMismatch(event, hash);
    if (position !== this.tree.size) {
      const detail = `The event at position ${this.tree.size}, just before event ${eventId}, was removed with its leaf.`;
      return this.find('removed', null, detail);
    }
    if (!event)
      return this.find('removed', eventId, `Event ${eventId}, at position ${position}, was removed.`);
    const leaf = eventHash(event);
    if (base64.encode(leaf) !== hash) {
      this.mismatch = { event, hash };
      return this.find('edited', eventId, `${nameOf(event)} was edited after it entered the log.`);
    }
    if (this.previous && this.previous.id > event.id) {
      const detail = `${nameOf(this.previous)} was moved or inserted ahead of event ${event.id}.`;
      this.descent ??= { kind: 'reordered', eventId: this.previous.id, detail };
    }
    this.previous = event;
    this.tree.append(leaf);
    if (this.tree.size === this.since?.size) this.extendsSaved = sameBytes(this.tree.root, this.since.root);
  }

  readCheckpoint({ note }: DumpLine<'checkpoint'>): void {
    if (this.finding) return;
    // A revoked key's checkpoints must still fit the tree, but only a later one by a good key covers their events.
    const trusted = openCheckpoint(note, this.keys);
    const checkpoint = trusted ?? openCheckpoint(note, asOf(this.keys, -1));
    const { size, root } = this.tree;
    const from = this.signed?.size ?? 0;
    if (!checkpoint)
      return this.find('unsigned', null, `No trusted key signed the checkpoint after ${size} events.`);
    if (checkpoint.size > size) {
      const detail = `A checkpoint covers ${checkpoint.size} events, and those from position ${size} on were removed.`;
      return this.find('removed', null, detail);
    }
    if (!sameBytes(checkpoint.root, root)) {
      const detail = `An event at positions ${from} to ${size - 1} was changed together with its leaf: they do not give the signed root.`;
      this.finding = this.descent ?? { kind: 'rewritten', eventId: null, detail };
      return;
    }
    if (trusted) this.signed = { size, note };
    this.descent = this.previous = undefined;
  }

  finish(): void {
    if (this.finding) return;
    const [size, signedSize] = [this.tree.size, this.signed?.size ?? 0];
    if (this.since && size < this.since.size) {
      const detail = `The log was cut short: it has ${size} events, and the saved checkpoint covers ${this.since.size}.`;
      this.find('truncated', null, detail);
    } else if (this.since && !this.extendsSaved) {
      const detail = `History was rewritten: the first ${this.since.size} events are not those of the saved checkpoint.`;
      this.find('rewritten', null, detail);
    } else if (signedSize < size) {
      const detail = `No checkpoint covers the events from position ${signedSize} on: they were inserted, or it was removed.`;
      this.find('unsigned', null, detail);
    }
  }

  /** Two events that traded places, ids or numbers each look edited until the second turns up. */
  private explainMismatch(other: DumpedEvent | null, otherHash: string): void {
    if (!this.mismatch || !other || hashOf(other) === otherHash) return;
    const { event, hash } = this.mismatch;
    this.mismatch = undefined;
    const { id, number } = event;
    const swaps = [other, { ...other, id }, { ...other, id, number }, { ...event, number: other.number }];
    if (swaps.some((swap) => hashOf(swap) === hash))
      this.find('reordered', id, `${nameOf(event)} has changed places with event ${other.id}.`);
  }

  private find(kind: Finding['kind'], eventId: number | null, detail: string): void {
    this.finding = { kind, eventId, detail };
  }
}
