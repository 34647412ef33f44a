// The Merkle tree of RFC 6962. Sizes can pass 2^32, so this divides where other implementations shift.
import { sha256 } from '@noble/hashes/sha2';

export type Hash = Uint8Array;
const HASH_BYTES = 32;

/** The root of the 2^level leaves that start at leaf `position` × 2^level. Once it exists it never changes. */
export interface Subtree {
  level: number;
  position: number;
}
export type HashedSubtree = Subtree & { hash: Hash };

/** The leaves from `start` up to, and not including, `end`. */
export type Span = readonly [start: number, end: number];

const LEAF_PREFIX = Uint8Array.of(0);
const NODE_PREFIX = Uint8Array.of(1);

export function leafHash(entry: Uint8Array): Hash {
  return sha256.create().update(LEAF_PREFIX).update(entry).digest();
}

function nodeHash(left: Hash, right: Hash): Hash {
  return sha256.create().update(NODE_PREFIX).update(left).update(right).digest();
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

/** The complete subtrees that make up a span of a proof, or a whole tree, largest first. */
export function subtreesOf([start, end]: Span): Subtree[] {
  if (start === end) return [];
  let level = 0;
  while (2 ** (level + 1) <= end - start) level++;
  return [{ level, position: start / 2 ** level }, ...subtreesOf([start + 2 ** level, end])];
}

/** The hash of a span, from the hashes of `subtreesOf` it. */
export function rootOf(hashes: Hash[]): Hash {
  return hashes.length === 0
    ? sha256(new Uint8Array())
    : hashes.reduceRight((right, left) => nodeHash(left, right));
}

/** The right edge of a tree: all that is needed to append to it. */
export class Frontier {
  constructor(private readonly edge: HashedSubtree[] = []) {}

  get size(): number {
    const last = this.edge.at(-1);
    return last ? (last.position + 1) * 2 ** last.level : 0;
  }

  get root(): Hash {
    return rootOf(this.edge.map(({ hash }) => hash));
  }

  /** Returns the subtrees above the leaf that it completes. */
  append(leaf: Hash): HashedSubtree[] {
    const completed: HashedSubtree[] = [];
    let right: HashedSubtree = { level: 0, position: this.size, hash: leaf };
    for (let left = this.edge.at(-1); left?.level === right.level; left = this.edge.at(-1)) {
      this.edge.pop();
      right = { level: left.level + 1, position: left.position / 2, hash: nodeHash(left.hash, right.hash) };
      completed.push(right);
    }
    this.edge.push(right);
    return completed;
  }
}

/** Where a span divides: after the largest power of two that is less than its length. */
function middleOf([start, end]: Span): number {
  let length = 1;
  while (length * 2 < end - start) length *= 2;
  return start + length;
}

/** Walks down towards a leaf until `isThere`. Returns where it stopped, and the siblings passed, lowest first. */
function descend(leaf: number, size: number, isThere: (span: Span) => boolean): [Span, Span[]] {
  const siblings: Span[] = [];
  let span: Span = [0, size];
  while (!isThere(span)) {
    const middle = middleOf(span);
    const [left, right]: [Span, Span] = [
      [span[0], middle],
      [middle, span[1]],
    ];
    siblings.unshift(leaf < middle ? right : left);
    span = leaf < middle ? left : right;
  }
  return [span, siblings];
}

/** The spans whose hashes prove that a leaf is in a tree. Needs 0 ≤ index < size. */
export function inclusionSpans(index: number, size: number): Span[] {
  return descend(index, size, ([start, end]) => end - start === 1)[1];
}

/** The spans whose hashes prove that a tree extends an older one. Needs 0 < oldSize ≤ size. */
export function consistencySpans(oldSize: number, size: number): Span[] {
  const [shared, siblings] = descend(oldSize - 1, size, ([, end]) => end === oldSize);
  // A span that starts at 0 is the whole old tree, whose root the verifier already has.
  return shared[0] === 0 ? siblings : [shared, ...siblings];
}

export interface TreeHead {
  size: number;
  root: Hash;
}

export function verifyInclusion(leaf: Hash, index: number, proof: Hash[], tree: TreeHead): boolean {
  if (!isCount(index) || !isCount(tree.size) || index >= tree.size) return false;
  const spans = inclusionSpans(index, tree.size);
  if (proof.length !== spans.length || ![leaf, ...proof].every(isHash)) return false;
  const root = proof.reduce(
    (hash, sibling, step) =>
      startsAfter(spans[step], index) ? nodeHash(hash, sibling) : nodeHash(sibling, hash),
    leaf,
  );
  return sameBytes(root, tree.root);
}

/** Every tree extends the empty one, so a proof from size 0 says nothing and is rejected. */
export function verifyConsistency(old: TreeHead, tree: TreeHead, proof: Hash[]): boolean {
  if (!isCount(old.size) || !isCount(tree.size) || old.size === 0 || old.size > tree.size) return false;
  const spans = consistencySpans(old.size, tree.size);
  if (proof.length !== spans.length || !proof.every(isHash)) return false;
  let [oldRoot, root] = [old.root, old.root];
  for (const [step, hash] of proof.entries()) {
    if (spans[step]?.[1] === old.size) [oldRoot, root] = [hash, hash];
    else if (startsAfter(spans[step], old.size - 1)) root = nodeHash(root, hash);
    else [oldRoot, root] = [nodeHash(hash, oldRoot), nodeHash(hash, root)];
  }
  return sameBytes(oldRoot, old.root) && sameBytes(root, tree.root);
}

const isCount = (value: number): boolean => Number.isSafeInteger(value) && value >= 0;
const isHash = (hash: Hash): boolean => hash.length === HASH_BYTES;
const startsAfter = (span: Span | undefined, leaf: number): boolean => span !== undefined && span[0] > leaf;
