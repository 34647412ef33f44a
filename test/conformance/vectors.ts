import { base64, base64urlnopad, hex, utf8 } from '@scure/base';
import { createPrivateKey, sign } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Frontier, leafHash, verifyConsistency, verifyInclusion } from '../../domain/audit/log/merkle';
import { openNote } from '../../domain/audit/log/note';
import { trustKeys, verifyEd25519 } from '../../domain/audit/receipt/keys';
import { canonicalJson } from '../../domain/basics/canonical';

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const jsonFiles = (folder) =>
  readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.json'));
const hashes = (proof) => (proof ?? []).map((hash) => base64.decode(hash));
const head = (size, root) => ({ size, root: base64.decode(root) });

/** Each yields `[name, passed]` for the vectors in the folder that it is named after. */
const SETS = {
  *'transparency-dev-merkle'(folder) {
    const { leafInputsHex, rootHexBySize } = readJson(folder, 'roots.json');
    const tree = new Frontier();
    for (const [size, root] of rootHexBySize.entries()) {
      if (size > 0) tree.append(leafHash(hex.decode(leafInputsHex[size - 1])));
      yield [`root of ${size}`, hex.encode(tree.root) === root];
    }
    for (const name of jsonFiles(join(folder, 'inclusion'))) {
      const { leafHash: leaf, leafIdx, proof, treeSize, root, wantErr } = readJson(folder, 'inclusion', name);
      const accepted = verifyInclusion(base64.decode(leaf), leafIdx, hashes(proof), head(treeSize, root));
      yield [`inclusion/${name}`, accepted === !wantErr];
    }
    for (const name of jsonFiles(join(folder, 'consistency'))) {
      const { size1, root1, size2, root2, proof, wantErr } = readJson(folder, 'consistency', name);
      const accepted = verifyConsistency(head(size1, root1), head(size2, root2), hashes(proof));
      yield [`consistency/${name}`, accepted === !wantErr];
    }
  },

  *'rfc8785-jcs'(folder) {
    for (const name of jsonFiles(join(folder, 'input'))) {
      const ours = Buffer.from(canonicalJson(readJson(folder, 'input', name)));
      const asHex = readFileSync(join(folder, 'outhex', name.replace(/json$/, 'txt')), 'utf8').replace(
        /\s/g,
        '',
      );
      yield [name, ours.equals(readFileSync(join(folder, 'output', name))) && ours.toString('hex') === asHex];
    }
  },

  // Our own tokens need a `kid` and a `typ`, which this example lacks, so it is put to the two signature libraries.
  *'rfc8037-jws'(folder) {
    const { input, output } = readJson(folder, 'ed25519-jws.json');
    const [, , signature] = output.compact.split('.');
    const parts = [canonicalJson({ alg: input.alg }), input.payload];
    const signed = utf8.decode(parts.map((part) => base64urlnopad.encode(utf8.decode(part))).join('.'));
    const ours = sign(null, signed, createPrivateKey({ key: input.key, format: 'jwk' }));
    const verifies = (message) =>
      verifyEd25519(message, base64urlnopad.decode(signature), base64urlnopad.decode(input.key.x));
    yield ['signing', `${utf8.encode(signed)}.${base64urlnopad.encode(ours)}` === output.compact];
    yield ['verifying', verifies(signed) && !verifies(signed.subarray(1))];
  },

  *'c2sp-signed-note'(folder) {
    const { vkey, note } = readJson(folder, 'example.json');
    const [, name, kid, key] = /^([^+]+)\+([^+]+)\+(.+)$/.exec(vkey);
    const x = base64urlnopad.encode(base64.decode(key).subarray(1));
    const keys = trustKeys([{ kty: 'OKP', crv: 'Ed25519', kid, x }]);
    const text = note.slice(0, note.lastIndexOf('\n\n') + 1);
    yield ['example', openNote(note, name, keys) === text && openNote(`x${note}`, name, keys) === null];
  },
};

export async function checkVectors(folder) {
  const sets = Object.entries(SETS).map(([set, check]) => ({ set, results: [...check(join(folder, set))] }));
  const misses = sets.flatMap(({ set, results }) =>
    results.filter(([, passed]) => !passed).map(([name]) => `${set}: ${name}`),
  );
  const counts = sets.map(
    ({ set, results }) => `${set} ${results.filter(([, passed]) => passed).length}/${results.length}`,
  );
  return { summary: counts.join(', '), misses, passed: misses.length === 0 };
}
