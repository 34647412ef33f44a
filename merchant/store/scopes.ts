export const SCOPES = [
  'catalog:read',
  'catalog:write',
  'offers:write',
  'orders:read',
  'orders:write',
  'orders:ship',
  'console:sign-in',
] as const;
export type Scope = (typeof SCOPES)[number];
