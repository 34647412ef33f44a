import { randomBytes } from '@noble/hashes/utils';
import { base64urlnopad } from '@scure/base';

/** 256 random bits. The prefix lets people and secret scanners tell what leaked. */
export function newSecret(prefix: string): string {
  return `${prefix}_${base64urlnopad.encode(randomBytes(32))}`;
}
