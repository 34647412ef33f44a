// Receipts and key sets come from strangers, so they are measured and checked before anything relies on them.
import { utf8 } from '@scure/base';
import { z } from 'zod';
import { type PublicKey, publicKeySchema } from '../../basics/jws';
import { Refusal } from '../../basics/refusal';
import { MAXIMUM_RECEIPT_BYTES, type Receipt, receiptSchema } from './format';

const MAXIMUM_DEPTH = 32;

export function receiptTooLarge(): Refusal {
  return new Refusal(413, 'receipt_too_large', `A receipt is at most ${MAXIMUM_RECEIPT_BYTES / 2 ** 20} MB.`);
}

const malformed = (why: string): Refusal =>
  new Refusal(400, 'malformed_receipt', `This is not a Countersign receipt: ${why}.`);

export function readReceipt(text: string): Receipt {
  if (text.length > MAXIMUM_RECEIPT_BYTES || utf8.decode(text).length > MAXIMUM_RECEIPT_BYTES)
    throw receiptTooLarge();
  const written = outline(text);
  if (written.depth > MAXIMUM_DEPTH) throw malformed(`it is nested more than ${MAXIMUM_DEPTH} deep`);
  const value = parseJson(text);
  if (value === undefined) throw malformed('it is not JSON');
  // Parsers disagree about which of two members counts, so one could be verified and the other shown.
  if (outline(JSON.stringify(value)).members !== written.members) throw malformed('an object repeats a name');

  const { version } = z.object({ version: z.int().min(3) }).safeParse(value).data ?? {};
  if (version) {
    const detail = `This receipt has version ${version}, and this verifier reads versions 1 and 2.`;
    throw new Refusal(400, 'unsupported_receipt', detail);
  }
  const issue = receiptSchema.safeParse(value).error?.issues[0];
  if (issue) throw malformed(`${z.core.toDotPath(issue.path) || 'the file'}: ${issue.message.slice(0, 200)}`);
  // The value as written, and not the schema's copy of it, is what gets hashed.
  return value as Receipt;
}

/** The Ed25519 keys of a JSON Web Key Set. */
export function readKeys(text: string): PublicKey[] {
  const { keys = [] } = z.object({ keys: z.array(z.unknown()) }).safeParse(parseJson(text)).data ?? {};
  const usable = keys.flatMap((key) => publicKeySchema.safeParse(key).data ?? []);
  if (usable.length > 0) return usable;
  const detail = 'The keys must be a JSON Web Key Set with an Ed25519 key, as /.well-known/jwks.json serves.';
  throw new Refusal(400, 'malformed_keys', detail);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    return undefined;
  }
}

/** How deep JSON text nests, and how many members its objects have in all. */
function outline(json: string): { depth: number; members: number } {
  let [depth, open, members, inString] = [0, 0, 0, false];
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === ':') members++;
    else if (character === '{' || character === '[') depth = Math.max(depth, ++open);
    else if (character === '}' || character === ']') open--;
  }
  return { depth, members };
}
