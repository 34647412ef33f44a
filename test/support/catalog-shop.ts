import { randomBytes } from 'node:crypto';
import { ensureDatabase } from '../../cli/operations/local/databases';
import { productSearchSchema } from '../../domain/merchants/catalog';
import { importCatalog } from '../../merchant/import/import-catalog';
import { searchProducts } from '../../merchant/search/search';
import { readVocabulary } from '../../merchant/search/vocabulary';
import { connectStore } from '../../merchant/store/connect';
import { migrateStore } from '../../merchant/store/migrate';
import startServers from './start-servers';

/** A merchant database of its own on the run's Postgres, with the merchant's code in this process. */
export async function openShop() {
  if (!process.env.TEST_POSTGRES_URL) await startServers();
  const name = `shop_${randomBytes(4).toString('hex')}`;
  const url = await ensureDatabase(process.env.TEST_POSTGRES_URL, name, 'test');
  const store = connectStore(url);
  await migrateStore(store);
  return {
    url,
    store,
    load: (merchantId, file, options = {}) => importCatalog(store, merchantId, [Buffer.from(file)], options),
    catalog: {
      listMerchants: () =>
        store.selectFrom('merchants').select(['id', 'name']).orderBy('createdAt').execute(),
      vocabulary: (merchantId) => readVocabulary(store, merchantId),
      search: (search) => searchProducts(store, productSearchSchema.parse(search)),
    },
    close: () => store.destroy(),
  };
}
