import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { MerchantWithTerms } from '../../domain/merchants/register';
import { useGet, usePathId } from '../basics/api/hooks';
import { Loaded, Page } from '../basics/components';
import { MerchantDetails } from './details';
import { MerchantPayment } from './payment';
import { PriceList } from './price-list';

export default function MerchantPage(): ReactNode {
  const query = useGet<MerchantWithTerms>(`/v1/merchants/${usePathId()}`);
  return (
    <Page
      title={query.data?.name ?? 'Merchant'}
      actions={
        query.data && (
          <Link className="button" to={`/purchases?merchantId=${query.data.id}`}>
            Its purchases
          </Link>
        )
      }
    >
      <Loaded query={query}>
        {(merchant) => (
          <>
            <MerchantDetails merchant={merchant} />
            {merchant.kind !== 'ucp' && <MerchantPayment merchant={merchant} />}
            {merchant.kind === 'hosted' && <PriceList merchant={merchant} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
