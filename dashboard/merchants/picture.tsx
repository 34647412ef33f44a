import { type ReactNode, useState } from 'react';
import { withQuery } from '../../client/api-client';
import type { Page } from '../../domain/basics/fields';
import type { Product } from '../../domain/merchants/catalog';
import { useGet } from '../basics/api/hooks';

/** What the catalog says of a cart's line. */
export function useProduct(merchantId: string | null, sku: string): Product | undefined {
  const found = useGet<Page<Product>>(withQuery('/v1/products', { merchantId, q: sku, limit: 5 }));
  return found.data?.items.find((product) => product.sku === sku);
}

/** Our own server fetches it, so the page loads nothing from a seller. Its title is always beside it. */
export function Picture({ product, small }: { product?: Product; small?: boolean }): ReactNode {
  const [broken, setBroken] = useState('');
  if (!product?.imageUrls.length) return null;
  const source = withQuery(`/v1/merchants/${product.merchantId}/picture`, { sku: product.sku });
  if (source === broken) return null;
  return (
    <img
      className={small ? 'picture small' : 'picture'}
      src={source}
      alt=""
      loading="lazy"
      onError={() => setBroken(source)}
    />
  );
}

export function LinePicture({ merchantId, sku }: { merchantId: string; sku: string }): ReactNode {
  return <Picture product={useProduct(merchantId, sku)} small />;
}
