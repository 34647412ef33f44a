import { createHash } from 'node:crypto';
import {
  consistencySpans,
  Frontier,
  inclusionSpans,
  leafHash,
  rootOf,
  subtreesOf,
  verifyConsistency,
  verifyInclusion,
} from '../../domain/audit/log/merkle';

const SIZE = 21;
const entries = Array.from({ length: SIZE }, (_, index) => Buffer.from(`entry ${index}`));
const sha256 = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();

/** RFC 6962, section 2.1, word for word. */
function treeHash(leaves) {
  if (leaves.length === 1) return sha256(Buffer.of(0), leaves[0]);
  const k = 2 ** Math.ceil(Math.log2(leaves.length) - 1);
  return sha256(Buffer.of(1), treeHash(leaves.slice(0, k)), treeHash(leaves.slice(k)));
}

const sizes = entries.map((_, index) => index + 1);
const headAt = (size) => ({ size, root: treeHash(entries.slice(0, size)) });

const stored = new Map();
const frontier = new Frontier();
const roots = entries.map((entry, position) => {
  const leaf = { level: 0, position, hash: leafHash(entry) };
  for (const { level, position, hash } of [leaf, ...frontier.append(leaf.hash)])
    stored.set(`${level}/${position}`, hash);
  return Buffer.from(frontier.root);
});
const prove = (spans) =>
  spans.map((span) =>
    rootOf(subtreesOf(span).map(({ level, position }) => stored.get(`${level}/${position}`))),
  );

test('appending gives the root that the RFC defines, at every size', () => {
  expect(roots).toEqual(sizes.map((size) => headAt(size).root));
});

test('an inclusion proof holds for its own leaf and place only', () => {
  for (const size of sizes) {
    const head = headAt(size);
    for (let index = 0; index < size; index++) {
      const [leaf, proof] = [leafHash(entries[index]), prove(inclusionSpans(index, size))];
      expect(verifyInclusion(leaf, index, proof, head)).toBe(true);
      expect(verifyInclusion(leaf, index + 1, proof, head)).toBe(false);
      expect(verifyInclusion(leafHash(Buffer.from('other')), index, proof, head)).toBe(false);
      expect(verifyInclusion(leaf, index, [...proof, leaf], head)).toBe(false);
    }
  }
});

test('a consistency proof holds for its own two trees only', () => {
  for (const size of sizes) {
    for (const oldSize of sizes.slice(0, size)) {
      const [old, head, proof] = [headAt(oldSize), headAt(size), prove(consistencySpans(oldSize, size))];
      expect(verifyConsistency(old, head, proof)).toBe(true);
      expect(verifyConsistency({ ...old, root: sha256() }, head, proof)).toBe(false);
      expect(verifyConsistency(old, { ...head, root: sha256() }, proof)).toBe(false);
    }
  }
});

test('a proof stays logarithmic past 2^32 leaves', () => {
  const spans = inclusionSpans(2 ** 33 + 5, 2 ** 40 - 1);
  expect(spans).toHaveLength(40);
  expect(spans.flatMap(subtreesOf).length).toBeLessThan(80);
});
