import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../../client/api-client';
import { dayInIndia, daysOfMonth } from '../../domain/basics/days';
import { formatRupees } from '../../domain/basics/money';
import { BOOKS_FORMATS } from '../../domain/orders/books/formats';
import { type Month, OPEN_KINDS, OPEN_TEXT } from '../../domain/orders/books/month';
import { type BooksSettings, LEDGER_LABELS } from '../../domain/orders/books/settings';
import { api } from '../basics/api/client';
import { useAction, useAsOpened, useFilter, useGet } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import {
  Card,
  DialogButton,
  Form,
  Loaded,
  Money,
  Notice,
  Page,
  RupeeField,
  SelectField,
  Table,
  TextField,
  Time,
} from '../basics/components';

export default function Books(): ReactNode {
  const [chosen, setMonth] = useFilter('month');
  const month = chosen || dayInIndia(new Date()).slice(0, 7);
  const query = useGet<Month>(withQuery('/v1/books', { month }));
  return (
    <Page
      title="Books"
      description="What is still open in a month, and its export."
      actions={
        useMay('manage') && (
          <DialogButton label="Matching and ledgers">{(close) => <Settings close={close} />}</DialogButton>
        )
      }
    >
      <div className="filters compact">
        <TextField label="Month" type="month" placeholder="2026-03" value={month} onChange={setMonth} />
      </div>
      <Loaded query={query}>{(view) => <MonthView view={view} />}</Loaded>
    </Page>
  );
}

function MonthView({ view: { month, boughtPaise, open, inputCredit } }: { view: Month }): ReactNode {
  const kinds = OPEN_KINDS.filter((kind) => open[kind].count > 0);
  return (
    <>
      <Card
        title={`${formatRupees(boughtPaise)} is booked`}
        description="Export it once nothing is open. A purchase with no invoice is booked from its order."
      >
        <div className="row">
          {Object.entries(BOOKS_FORMATS).map(([format, label]) => (
            <a
              key={format}
              className="button"
              href={withQuery('/v1/exports/books', { format, ...daysOfMonth(month) })}
              download
            >
              Download {label}
            </a>
          ))}
        </div>
      </Card>
      {kinds.length === 0 && <Notice tone="success">Nothing is open in this month.</Notice>}
      {kinds.map((kind) => {
        const { count, totalPaise, items } = open[kind];
        const rest = count > items.length ? ` The oldest ${items.length} are listed.` : '';
        return (
          <Card
            key={kind}
            title={OPEN_TEXT[kind]}
            description={`${count}, for ${formatRupees(totalPaise)}.${rest}`}
          >
            <Table
              label={OPEN_TEXT[kind]}
              compact
              rows={items}
              rowKey={({ purchaseId }) => purchaseId}
              columns={[
                {
                  header: 'Purchase',
                  cell: ({ purchaseId, number }) => <Link to={`/purchases/${purchaseId}`}>{number}</Link>,
                },
                { header: 'Merchant', cell: ({ merchantName }) => merchantName },
                { header: 'Ordered', cell: ({ date }) => <Time at={`${date}T12:00`} format="date" /> },
                { header: 'Amount', numeric: true, cell: ({ amountPaise }) => <Money paise={amountPaise} /> },
              ]}
            />
          </Card>
        );
      })}
      <Card title="Input credit" description="GST on this month's matched invoices, less its debit notes.">
        <Table
          label="Input credit"
          rows={inputCredit}
          rowKey={({ gstin, buyerGstin }) => `${gstin} ${buyerGstin}`}
          empty="No invoice with GST is matched in this month."
          columns={[
            { header: 'Merchant', cell: ({ merchantName }) => merchantName },
            { header: 'GSTIN', cell: ({ gstin }) => gstin },
            { header: 'Our GSTIN', cell: ({ buyerGstin }) => buyerGstin ?? 'None on the address' },
            { header: 'Taxable', numeric: true, cell: ({ taxablePaise }) => <Money paise={taxablePaise} /> },
            { header: 'CGST', numeric: true, cell: ({ cgstPaise }) => <Money paise={cgstPaise} /> },
            { header: 'SGST', numeric: true, cell: ({ sgstPaise }) => <Money paise={sgstPaise} /> },
            { header: 'IGST', numeric: true, cell: ({ igstPaise }) => <Money paise={igstPaise} /> },
          ]}
        />
      </Card>
    </>
  );
}

function Settings({ close }: { close: () => void }): ReactNode {
  const query = useGet<BooksSettings>('/v1/books/settings', { alwaysFresh: true });
  return <Loaded query={query}>{(settings) => <SettingsForm settings={settings} close={close} />}</Loaded>;
}

function SettingsForm({ settings, close }: { settings: BooksSettings; close: () => void }): ReactNode {
  const opened = useAsOpened(settings);
  const [typed, setTyped] = useState(settings);
  const [tolerancePaise, setTolerance] = useState<number | null>(settings.tolerancePaise);
  const action = useAction(
    () => api.patch('/v1/books/settings', { ...typed, tolerancePaise: tolerancePaise ?? 0 }, opened),
    close,
  );
  const shares = [...new Set([0, 50, 100, 200, 500, 1_000, opened.toleranceBasisPoints])].sort(
    (a, b) => a - b,
  );
  return (
    <Form action={action} submitLabel="Save">
      <p className="muted">
        An invoice still matches if it differs by the larger of these. No more than was authorized is ever
        paid.
      </p>
      <div className="fields">
        <RupeeField name="tolerancePaise" label="Tolerance" value={tolerancePaise} onChange={setTolerance} />
        <SelectField
          label="Or this share"
          options={shares.map((share) => ({ value: String(share), label: `${share / 100}%` }))}
          value={String(typed.toleranceBasisPoints)}
          onChange={(share) => setTyped({ ...typed, toleranceBasisPoints: Number(share) })}
        />
      </div>
      {(Object.keys(LEDGER_LABELS) as (keyof typeof LEDGER_LABELS)[]).map((name) => (
        <TextField
          key={name}
          name={name}
          label={LEDGER_LABELS[name]}
          required
          value={typed[name]}
          onChange={(value) => setTyped({ ...typed, [name]: value })}
        />
      ))}
    </Form>
  );
}
