import type { ReactNode } from 'react';
import { formatRupees } from '../../domain/basics/money';
import { fullTitle, type Product } from '../../domain/merchants/catalog';
import { plusGst } from '../../domain/merchants/gst';
import type { ConsoleLink, Storefront } from '../../domain/merchants/merchant-admin';
import type { RegisteredMerchant } from '../../domain/merchants/register';
import { api } from '../basics/api/client';
import { useAction, useFilter, useGet, usePaged } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import {
  Badge,
  Button,
  Card,
  ConfirmButton,
  DialogButton,
  ErrorNotice,
  Loaded,
  PagedTable,
  SearchField,
} from '../basics/components';
import { Picture } from './picture';
import { UploadForm } from './upload';

export function PriceList({ merchant: { id, name } }: { merchant: RegisteredMerchant }): ReactNode {
  const path = `/v1/merchants/${id}`;
  const storefront = useGet<Storefront>(`${path}/storefront`);
  const [search, setSearch] = useFilter('q');
  const products = usePaged<Product>('/v1/products', { merchantId: id, q: search, limit: 10 });
  const openConsole = useAction(
    () => api.post<ConsoleLink>(`${path}/console-links`),
    ({ url }) => location.assign(url),
  );
  const mayManage = useMay('manage');
  return (
    <Card
      title="Price list"
      description="Its console edits prices, tax and stock, and ships orders."
      actions={
        mayManage && (
          <>
            <DialogButton label="Upload a newer list">
              {(close) => <UploadForm merchantId={id} next={<Button onClick={close}>Done</Button>} />}
            </DialogButton>
            <Button disabled={openConsole.isPending} onClick={() => openConsole.mutate()}>
              Open its console
            </Button>
          </>
        )
      }
    >
      <ErrorNotice error={openConsole.error} />
      <Loaded query={storefront}>
        {({ isPublic, url, onSale }) => (
          <div className="row spread">
            <span>
              <Badge tone={isPublic ? 'info' : 'neutral'}>{isPublic ? 'Public' : 'Private'}</Badge>{' '}
              {onSale.toLocaleString('en-IN')} on sale.{' '}
              {isPublic ? (
                <>
                  Anyone can see them in <a href={url}>its storefront</a>.
                </>
              ) : (
                'Only your people and agents can see them.'
              )}
            </span>
            {mayManage && (
              <ConfirmButton
                small
                label={isPublic ? 'Make private' : 'Make public'}
                run={() => api.put(`${path}/storefront`, { isPublic: !isPublic })}
              >
                {isPublic
                  ? `The storefront of ${name} closes. Your agents can still buy from it.`
                  : `Anyone who reaches the merchant service will see these prices, with any rates that ${name} agreed for you.`}
              </ConfirmButton>
            )}
          </div>
        )}
      </Loaded>
      <div className="filters">
        <SearchField label="Search" value={search} onChange={setSearch} />
      </div>
      <PagedTable<Product>
        label="Products"
        list={products}
        rowKey={({ sku }) => sku}
        empty={search ? 'Nothing matches this search.' : 'Nothing is on sale.'}
        columns={[
          {
            header: 'Product',
            cell: (product) => (
              <span className="pictured">
                <Picture product={product} small />
                {fullTitle(product)}
              </span>
            ),
          },
          { header: 'SKU', cell: ({ sku }) => sku, minor: true },
          {
            header: 'Price',
            numeric: true,
            cell: ({ pricePaise, gst }) => formatRupees(pricePaise) + plusGst(gst),
          },
          { header: 'In stock', numeric: true, cell: ({ available }) => available ?? 'Not tracked' },
        ]}
      />
    </Card>
  );
}
