import { type ReactNode, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { wordsOf } from '../../domain/merchants/words';
import { api } from '../basics/api/client';
import { useMerchants } from '../basics/api/directory';
import { useAction } from '../basics/api/hooks';
import { Button, CheckboxField, DialogButton, Form, TextField } from '../basics/components';
import { UploadForm } from './upload';

/** With `staysHere`, a price list's report leads back to this page. */
export function AddMerchantButtons({ staysHere }: { staysHere?: boolean }): ReactNode {
  return (
    <>
      <DialogButton label="Upload a price list" variant={staysHere ? undefined : 'primary'}>
        {(close) => <NewPriceList onDone={staysHere ? close : undefined} />}
      </DialogButton>
      <DialogButton label="Add a shop by URL">{() => <NewMerchantForm kind="ucp" />}</DialogButton>
      <DialogButton label="Add a payee">{() => <NewMerchantForm kind="payee" />}</DialogButton>
    </>
  );
}

function NewMerchantForm({ kind }: { kind: 'ucp' | 'payee' }): ReactNode {
  const navigate = useNavigate();
  const { name, id, fields } = useNaming();
  const [details, setDetails] = useState<Record<string, string | undefined>>({});
  const add = useAction(
    () => api.post('/v1/merchants', { id, kind, name, ...details }),
    () => navigate(`/merchants/${id}`),
  );
  return (
    <Form action={add} submitLabel="Add merchant">
      {fields}
      {DETAILS[kind].map((field) => (
        <TextField
          key={field.name}
          {...field}
          value={details[field.name] ?? ''}
          onChange={(value) => setDetails({ ...details, [field.name]: value || undefined })}
        />
      ))}
    </Form>
  );
}

const DETAILS = {
  ucp: [
    {
      name: 'url',
      label: 'Web address',
      type: 'url',
      required: true,
      placeholder: 'https://',
      hint: 'The shop must speak UCP, the protocol by which agents buy.',
    },
    {
      name: 'category',
      label: 'Category (optional)',
      hint: 'Policies see this for its products that have none, such as "office".',
    },
  ],
  payee: [
    { name: 'email', label: 'Email (optional)', type: 'email' },
    { name: 'gstin', label: 'GSTIN (optional)' },
    { name: 'category', label: 'Category (optional)', hint: 'Policies and routes see this for its bills.' },
  ],
};

function NewPriceList({ onDone }: { onDone?: () => void }): ReactNode {
  const { name, id, fields } = useNaming();
  const [isPublic, setPublic] = useState(false);
  return (
    <UploadForm
      merchantId={id}
      given={{ name, storefront: isPublic ? 'public' : 'private' }}
      next={
        <>
          {onDone && (
            <Button variant="primary" onClick={onDone}>
              Done
            </Button>
          )}
          <Link className={onDone ? 'button' : 'button primary'} to={`/merchants/${id}`}>
            Add its GSTIN, and how it is paid
          </Link>
        </>
      }
    >
      {fields}
      <CheckboxField
        label="Make these prices public"
        hint="Leave it off for rates that were agreed for you. Your own agents can buy either way."
        value={isPublic}
        onChange={setPublic}
      />
    </UploadForm>
  );
}

/** A name, and an id that follows it until one is typed. An upload under a taken id would change that merchant. */
function useNaming(): { name: string; id: string; fields: ReactNode } {
  // As the form opened: a merchant that it made itself, before a reply was lost, must not stop the next try.
  const [taken] = useState(useMerchants().options);
  const [name, setName] = useState('');
  const [typedId, setTypedId] = useState<string>();
  const id =
    typedId ??
    wordsOf(name)
      .join('-')
      .replace(/[^a-z\d-]/g, '')
      .replace(/^-+/, '')
      .slice(0, 64);
  const holder = taken.find(({ value }) => value.toLowerCase() === id.toLowerCase());
  const complaint = holder ? `${holder.label} has this id already.` : '';
  const fields = (
    <div className="fields">
      <TextField name="name" label="Name" required maxLength={120} value={name} onChange={setName} />
      <TextField
        name="id"
        label="Id"
        hint={complaint || 'Letters, digits and dashes. Commands and agents use it.'}
        required
        pattern="[A-Za-z0-9][\w.\-]{0,63}"
        ref={(input) => input?.setCustomValidity(complaint)}
        value={id}
        onChange={setTypedId}
      />
    </div>
  );
  return { name, id, fields };
}
