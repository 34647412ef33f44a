import { createHash } from 'node:crypto';

/** A stream of choices that depends only on the seed and its name, so each actor's plan is the same in every run. */
export function randomStream(seed, name) {
  let draws = 0;
  const next = () =>
    createHash('sha256').update(`${seed}/${name}/${draws++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    next,
    between: (low, high) => low + Math.floor(next() * (high - low + 1)),
    pick: (choices) => choices[Math.floor(next() * choices.length)],
    shuffle: (items) =>
      items
        .map((item) => [next(), item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item),
  };
}
