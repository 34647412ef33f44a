// Outside shops, as a process with no database is told of them.
import type { RegisteredMerchant } from './register';

export type OutsideShop = Pick<RegisteredMerchant, 'id' | 'name' | 'category'> & { url: string };

export interface Outside {
  shops: OutsideShop[];
  /** The agent profile that an owner hosts elsewhere. Null for our own. */
  profileUrl: string | null;
}

/** What a shop is told of who is buying. */
export interface Buyer extends Pick<Outside, 'profileUrl'> {
  email: string | null;
}

/** Followed by a release's date. */
export const AGENT_PROFILE_PATH = '/ucp/profiles';
