import type { ReactNode } from 'react';
import { formatRupees } from '../../../domain/basics/money';
import { type Block, type BlockStatus, isLive } from '../../../domain/payments/blocks/block';
import { api } from '../../basics/api/client';
import { useAgents, useMerchants } from '../../basics/api/directory';
import { usePaged } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Badge,
  type Column,
  ConfirmButton,
  DialogButton,
  Empty,
  Money,
  Page,
  SearchableTable,
  sentenceCase,
  Time,
  type Tone,
} from '../../basics/components';
import { PaymentLinks } from '../payment-links';
import { Authorization } from './authorization';
import { NewBlock } from './new-block';

const REFRESH_MS = 2_000;

const TONES: Partial<Record<BlockStatus, Tone>> = {
  registering: 'info',
  awaiting_authorization: 'warning',
  active: 'success',
  releasing: 'info',
  failed: 'danger',
};

export default function Blocks(): ReactNode {
  const newest = usePaged<Block>('/v1/blocks', {}, { refreshMs: REFRESH_MS }).query.data?.items;
  const [agents, merchants] = [useAgents(), useMerchants()];
  const mayManage = useMay('manage');
  const envelopeOf = ({ agentId, merchantId }: Block): string =>
    `${agents.nameOf(agentId)} at ${merchants.nameOf(merchantId)}`;
  const columns: Column<Block>[] = [
    {
      header: 'Budget',
      cell: (block) => (
        <>
          <strong>{envelopeOf(block)}</strong>
          <p className="muted small">Paid by {block.payerName}</p>
        </>
      ),
    },
    {
      header: 'Status',
      cell: ({ status, reason }) => (
        <>
          <Badge tone={TONES[status]}>{sentenceCase(status)}</Badge>
          {reason && <p className="muted small">{reason.detail}</p>}
        </>
      ),
    },
    { header: 'Blocked', numeric: true, cell: (block) => <Money paise={block.amountPaise} /> },
    { header: 'Debited', numeric: true, cell: (block) => <Money paise={block.debitedPaise} /> },
    {
      header: 'Left',
      numeric: true,
      cell: (block) => <Money paise={block.status === 'active' ? block.remainingPaise : null} />,
    },
    { header: 'Until', cell: (block) => <Time at={block.expiresAt} format="date" /> },
    {
      cell: ({ id, status, remainingPaise }) =>
        mayManage &&
        isLive(status) && (
          <ConfirmButton
            small
            variant="danger"
            label="Release"
            run={() => api.post(`/v1/blocks/${id}/release`)}
          >
            The payer gets {formatRupees(remainingPaise)} back to use. The envelope stays, and a person pays
            for its purchases.
          </ConfirmButton>
        ),
    },
  ];
  return (
    <Page
      title="Hands-free payment"
      description="A person blocks money once with UPI Reserve Pay. Purchases inside the budget then need no click."
      actions={
        mayManage && (
          <DialogButton label="Fund a budget" variant="primary">
            {(close) => <NewBlock onDone={close} />}
          </DialogButton>
        )
      }
    >
      {newest?.map((block) => (
        <Authorization key={block.id} block={block} envelope={envelopeOf(block)} />
      ))}
      <SearchableTable
        label="Blocks"
        path="/v1/blocks"
        refreshMs={REFRESH_MS}
        textOf={(block) => `${envelopeOf(block)} ${block.payerName} ${sentenceCase(block.status)}`}
        columns={columns}
        rowKey={(block) => block.id}
        empty={
          <Empty title="No money is blocked.">
            Until an owner funds a budget, a person pays for each purchase.
          </Empty>
        }
      />
      <PaymentLinks />
    </Page>
  );
}
