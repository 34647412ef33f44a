import type { ReactNode } from 'react';
import { withQuery } from '../../../client/api-client';
import { type BillDocument, MAXIMUM_DOCUMENT_BYTES } from '../../../domain/merchants/bill';
import { api } from '../api/client';
import { Field } from './fields';

type Props = Partial<Record<'name' | 'label' | 'hint' | 'accept', string>> & {
  onChange: (file?: File) => void;
};

/** For a bill's or an invoice's document, unless told otherwise. */
export function FileField({
  name = 'document',
  label = 'Document (optional)',
  hint = 'A PDF or a photo, of at most 10 MB.',
  accept = '.pdf,.png,.jpg,.jpeg,.webp',
  onChange,
}: Props): ReactNode {
  return (
    <Field {...{ name, label, hint }}>
      {(wiring) => (
        <input
          {...wiring}
          type="file"
          accept={accept}
          onChange={({ target }) => onChange(target.files?.[0])}
        />
      )}
    </Field>
  );
}

export async function uploadDocument(file: File): Promise<BillDocument> {
  if (file.size > MAXIMUM_DOCUMENT_BYTES) throw new Error('The document must be at most 10 MB.');
  const response = await api.send(withQuery('/v1/documents', { name: file.name.slice(-200) }), {
    method: 'POST',
    body: file,
  });
  return (await response.json()) as BillDocument;
}
