/** Every `hash` but a password's is the SHA-256 of a random secret. */
export interface SignInTables {
  passwords: { personId: string; email: string; hash: string };
  signInLinks: { hash: string; tokenId: string; expiresAt: Date };
  invitations: { personId: string; hash: string; email: string; expiresAt: Date };
  sessions: { hash: string; personId: string; tokenId: string | null; expiresAt: Date };
}
