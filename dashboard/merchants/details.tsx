import type { ReactNode } from 'react';
import type { RegisteredMerchant } from '../../domain/merchants/register';
import { merchantFacts } from '../../domain/merchants/register-text';
import { api } from '../basics/api/client';
import { useEdits } from '../basics/api/edits';
import { useAction } from '../basics/api/hooks';
import { useMay } from '../basics/api/session';
import { Card, DialogButton, Facts, Form, RupeeField, TextField } from '../basics/components';

export function MerchantDetails({ merchant }: { merchant: RegisteredMerchant }): ReactNode {
  return (
    <Card
      title="Details"
      actions={
        useMay('manage') && (
          <DialogButton label="Edit details">
            {(close) => <Editor merchant={merchant} onDone={close} />}
          </DialogButton>
        )
      }
    >
      <Facts facts={merchantFacts(merchant)} />
      {merchant.kind === 'hosted' && !merchant.gstin && (
        <p className="muted small">Without its GSTIN, a cart cannot split GST into CGST, SGST and IGST.</p>
      )}
    </Card>
  );
}

function Editor({ merchant, onDone }: { merchant: RegisteredMerchant; onDone: () => void }): ReactNode {
  const { values, changed, read, change } = useEdits(merchant);
  const save = useAction(() => api.patch(`/v1/merchants/${merchant.id}`, changed, read), onDone);
  const optional = (name: 'email' | 'gstin' | 'category', label: string): ReactNode => (
    <TextField
      name={name}
      label={`${label} (optional)`}
      value={values[name] ?? ''}
      onChange={(value) => change({ [name]: value || null })}
    />
  );
  const { flatPaise = 0, freeFromPaise } = values.shipping ?? {};
  return (
    <Form action={save} submitLabel="Save">
      <div className="fields">
        <TextField
          name="name"
          label="Name"
          required
          value={values.name}
          onChange={(name) => change({ name })}
        />
        {optional('email', 'Email')}
        {optional('gstin', 'GSTIN')}
        {merchant.kind !== 'hosted' && optional('category', 'Category')}
      </div>
      {merchant.kind === 'hosted' && (
        <div className="fields">
          <RupeeField
            name="shipping.flatPaise"
            label="Shipping"
            hint="For each order, with its tax."
            placeholder="Free"
            value={values.shipping?.flatPaise ?? null}
            onChange={(paise) =>
              change({ shipping: paise === null ? null : { flatPaise: paise, freeFromPaise } })
            }
          />
          <RupeeField
            name="shipping.freeFromPaise"
            label="Free from"
            hint="An order of this much ships free."
            placeholder="Never"
            value={freeFromPaise ?? null}
            onChange={(paise) => change({ shipping: { flatPaise, freeFromPaise: paise ?? undefined } })}
          />
        </div>
      )}
    </Form>
  );
}
