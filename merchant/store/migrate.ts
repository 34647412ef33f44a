import { applyMigrations } from '../../db/basics/postgres';
import type { Store } from './connect';
import { shop } from './migrations/001-shop';
import { catalogChanges } from './migrations/002-catalog-changes';
import { offers } from './migrations/003-offers';
import { merchantConsole } from './migrations/004-console';
import { listedMerchants } from './migrations/005-listed-merchants';
import { charges } from './migrations/006-charges';
import { priceLists } from './migrations/007-price-lists';
import { refunds } from './migrations/008-refunds';
import { imports } from './migrations/009-imports';
import { taxDocuments } from './migrations/010-tax-documents';
import { signingKey } from './migrations/011-signing-key';

export const MIGRATIONS: Record<string, string> = {
  '001-shop': shop,
  '002-catalog-changes': catalogChanges,
  '003-offers': offers,
  '004-console': merchantConsole,
  '005-listed-merchants': listedMerchants,
  '006-charges': charges,
  '007-price-lists': priceLists,
  '008-refunds': refunds,
  '009-imports': imports,
  '010-tax-documents': taxDocuments,
  '011-signing-key': signingKey,
};

export function migrateStore(store: Store): Promise<string[]> {
  return applyMigrations(store, MIGRATIONS);
}
