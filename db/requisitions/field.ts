import { frozenDetail } from '../../domain/authority/policy/freeze';
import type { Policy } from '../../domain/authority/policy/schema';
import type { RegisteredMerchant } from '../../domain/merchants/register';
import { isOpenNeed } from '../../domain/requisitions/needs';
import type { LeftOut } from '../../domain/requisitions/proposal';
import { policyOf } from '../authority/docket';
import { freezeOn } from '../authority/freezes';
import type { Db } from '../basics/connect';
import { merchantOf } from '../merchants/register';
import type { RequisitionRow } from './change';

/** The merchants that have something for an open need, and may be asked for a quote. */
export async function readField(
  db: Db,
  { agentId, needs, leftOut: earlier }: RequisitionRow,
): Promise<{ merchants: RegisteredMerchant[]; leftOut: LeftOut[]; policy: Policy }> {
  const { stored } = await db.selectNoFrom(policyOf(agentId).as('stored')).executeTakeFirstOrThrow();
  const ids = new Set(
    needs.filter(isOpenNeed).flatMap(({ options }) => options.map(({ merchantId }) => merchantId)),
  );
  const [merchants, leftOut]: [RegisteredMerchant[], LeftOut[]] = [[], [...earlier]];
  for (const merchantId of ids) {
    if (earlier.some((one) => one.merchantId === merchantId)) continue;
    const merchant = await merchantOf(db, merchantId);
    const { freeze } = await db
      .selectNoFrom(freezeOn(agentId, merchantId).as('freeze'))
      .executeTakeFirstOrThrow();
    const isAllowed = stored.policy.allowedMerchants?.includes(merchantId) ?? true;
    const reason = freeze ? frozenDetail(freeze) : isAllowed ? null : 'This agent may not buy there.';
    if (reason) leftOut.push({ merchantId, merchantName: merchant.name, reason });
    else merchants.push(merchant);
  }
  return { merchants, leftOut, policy: stored.policy };
}
