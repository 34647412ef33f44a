import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { MerchantWithTerms } from '../../domain/merchants/register';
import { useGet, usePathId } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import { Loaded, Page } from '../basics/components';
import { MerchantDetails } from './details';
import { MerchantPayment } from './payment';
import { PriceList } from './price-list';
import { AccountSignature } from './signature';

export default function MerchantPage(): ReactNode {
  const query = useGet<MerchantWithTerms>(`/v1/merchants/${usePathId()}`);
  const mayPay = useMay('pay');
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
            {mayPay && merchant.payment && <AccountSignature merchantId={merchant.id} />}
            <MerchantDetails merchant={merchant} />
            {merchant.kind !== 'ucp' && <MerchantPayment merchant={merchant} />}
            {merchant.kind === 'hosted' && <PriceList merchant={merchant} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
