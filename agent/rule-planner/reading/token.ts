import type { Role } from '../language/phrases';

export interface Token {
  text: string;
  /** A "word" may name a product. A token that has been read is "used". */
  role: Role | 'word' | 'number' | 'dash' | 'used';
  /** Whether no space stands before it. */
  isJoined: boolean;
  /** A number's value in thousandths, and the largest multiplier that it named. */
  milli?: number;
  scale?: number;
}

export function is(token: Pick<Token, 'role'> | undefined, ...roles: Token['role'][]): boolean {
  return token !== undefined && roles.includes(token.role);
}

export function use(...tokens: Token[]): void {
  for (const token of tokens) token.role = 'used';
}
