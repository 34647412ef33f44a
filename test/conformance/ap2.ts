// Our AP2 verifier on minted examples: the listed verdict for closed mandates, and a refusal for any other.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { verifyAp2 } from '../../domain/authority/ap2/verify';

export function checkAp2(folder) {
  const listed = readFileSync(join(folder, 'verdicts.txt'), 'utf8').trim().split('\n');
  const results = listed.map((line) => {
    const [verdict, name] = line.split(' ');
    const bundle = JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8'));
    const isClosed = ![bundle.checkout, bundle.payment].some(({ chain }) => chain.includes('~~'));
    const ours = verifyAp2(bundle).verdict;
    const isRight = isClosed ? (ours === 'accepted') === (verdict === 'ACCEPT') : ours === 'unsupported';
    return { isClosed, miss: isRight ? [] : [`AP2 ${name}: ${ours}, and listed as ${verdict}`] };
  });
  const closed = results.filter(({ isClosed }) => isClosed).length;
  return {
    summary: `AP2 examples: ${closed} closed, and ${results.length - closed} open ones to refuse`,
    misses: results.flatMap(({ miss }) => miss),
  };
}
