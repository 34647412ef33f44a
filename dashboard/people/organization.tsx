import type { ReactNode } from 'react';
import { formatRupees } from '../../domain/basics/money';
import type { Organization } from '../../domain/people/organization';
import { api } from '../basics/api/client';
import { useEdits } from '../basics/api/edits';
import { useAction, useGet } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import {
  Card,
  DialogButton,
  Facts,
  Form,
  Loaded,
  Page,
  RupeeField,
  SelectField,
  TextField,
} from '../basics/components';

const PATH = '/v1/organization';

export default function CompanyDetails(): ReactNode {
  const query = useGet<Organization>(PATH);
  const mayManage = useMay('manage');
  return (
    <Page title="Company details" description="How your organization is known to merchants.">
      <Loaded query={query}>
        {(saved) => (
          <Card
            title="Details"
            actions={
              mayManage && (
                <DialogButton label="Edit details">
                  {(close) => <CompanyEditor saved={saved} onDone={close} />}
                </DialogButton>
              )
            }
          >
            <Facts
              facts={{
                Name: saved.name ?? 'Not set',
                'Contact email': saved.email ?? 'Not set',
                'Time zone': saved.timeZone,
                Auctions:
                  saved.auctionAbovePaise === null
                    ? 'None'
                    : `Above ${formatRupees(saved.auctionAbovePaise)}`,
                'Agent profile': saved.ucpProfileUrl ?? 'Served by this installation',
              }}
            />
          </Card>
        )}
      </Loaded>
    </Page>
  );
}

/** `brief` leaves out what a new company need not think about. */
export function CompanyEditor({
  saved,
  onDone,
  brief,
}: {
  saved: Organization;
  onDone: () => void;
  brief?: boolean;
}): ReactNode {
  const { values, changed, read, change } = useEdits(saved);
  const save = useAction(() => api.patch(PATH, changed, read), onDone);
  const zones = [...new Set([saved.timeZone, 'Asia/Kolkata', ...Intl.supportedValuesOf('timeZone')])];
  return (
    <Form action={save} submitLabel="Save">
      <TextField name="name" label="Name" value={values.name ?? ''} onChange={(name) => change({ name })} />
      <TextField
        name="email"
        type="email"
        label="Contact email"
        hint="Outside shops send their order confirmations here."
        value={values.email ?? ''}
        onChange={(email) => change({ email })}
      />
      <SelectField
        name="timeZone"
        label="Time zone"
        hint="Decides where your days and months begin."
        options={zones.map((zone) => ({ value: zone, label: zone }))}
        value={values.timeZone}
        onChange={(timeZone) => change({ timeZone })}
      />
      {!brief && (
        <>
          <RupeeField
            name="auctionAbovePaise"
            label="Hold an auction above (optional)"
            hint="For a list that costs more, merchants that can bid do so in sealed rounds."
            value={values.auctionAbovePaise}
            onChange={(auctionAbovePaise) => change({ auctionAbovePaise })}
          />
          <TextField
            name="ucpProfileUrl"
            type="url"
            label="Agent profile (optional)"
            hint="Outside shops read a public file that describes Countersign. If they cannot reach this installation, host a copy and give its address."
            value={values.ucpProfileUrl ?? ''}
            onChange={(url) => change({ ucpProfileUrl: url || null })}
          />
        </>
      )}
    </Form>
  );
}
