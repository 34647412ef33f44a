import { type ComponentProps, type ReactNode, useState } from 'react';
import { uploadCatalog } from '../../client/upload-catalog';
import {
  IMPORT_CHOICES,
  type ImportOptions,
  type ImportProgress,
} from '../../domain/merchants/catalog-import';
import { api } from '../basics/api/client';
import { useAction } from '../basics/api/hooks';
import { Field, Form, SelectField, TextField } from '../basics/components';
import { ImportReportView } from './import-report';

interface UploadProps {
  merchantId: string;
  /** Options that the form around it decides. */
  given?: ImportOptions;
  /** Shown under the report. */
  next: ReactNode;
  /** A new merchant's own fields. */
  children?: ReactNode;
}

const STAGES = { reading: 'Reading the file', saving: 'Saving the products' };

/** Most price lists raise the question of GST, which the importer puts in the command line's words. */
function inFormWords(error: Error | null): Error | null {
  const flags = 'with --gst included or --gst excluded';
  return error?.message.includes(flags)
    ? new Error(error.message.replace(flags, 'under GST, and import it again'))
    : error;
}

/** The file stays chosen while a person answers a question about it. */
export function UploadForm({ merchantId, given, next, children }: UploadProps): ReactNode {
  const [file, setFile] = useState<File>();
  const [options, setOptions] = useState<Record<string, string>>({});
  const [progress, setProgress] = useState<ImportProgress>();
  const upload = useAction(() => {
    setProgress(undefined);
    return uploadCatalog(api, merchantId, file ?? new Blob(), { ...options, ...given }, setProgress);
  });
  if (upload.data)
    return (
      <>
        <ImportReportView report={upload.data} />
        <div className="row">{next}</div>
      </>
    );

  const bound = (
    name: keyof ImportOptions,
  ): Pick<ComponentProps<typeof TextField>, 'name' | 'value' | 'onChange'> => ({
    name,
    value: options[name] ?? '',
    onChange: (value) => setOptions({ ...options, [name]: value }),
  });
  const choice = (name: keyof typeof IMPORT_CHOICES, label: string): ReactNode => (
    <SelectField
      {...bound(name)}
      label={label}
      options={Object.entries(IMPORT_CHOICES[name]).map(([value, words]) => ({ value, label: words }))}
    />
  );
  const asksForMore = /--(?!gst )/.test(upload.error?.message ?? '');
  return (
    <Form action={{ ...upload, error: inFormWords(upload.error) }} submitLabel="Import">
      {children}
      <Field
        label="Price list"
        hint="Excel or CSV, or an export from Shopify, WooCommerce, Wix, Magento, Tally or Zoho."
      >
        {(wiring) => (
          <input {...wiring} type="file" required onChange={(event) => setFile(event.target.files?.[0])} />
        )}
      </Field>
      {choice('gst', 'GST')}
      {!children && choice('missing', 'Products that the file lacks')}
      <details open={asksForMore || undefined}>
        <summary>Options for a file that can be read in two ways</summary>
        <div className="fields">
          <TextField {...bound('map')} label="Columns (--map)" hint="Such as price=Rate,stock=Qty" />
          <TextField
            {...bound('gstRate')}
            label="GST rate (--gst-rate)"
            hint="In percent, for rows that give none."
          />
          {choice('priceUnit', 'Price unit (--price-unit)')}
          {choice('decimal', 'Decimal mark (--decimal)')}
          <TextField {...bound('sheet')} label="Sheet (--sheet)" hint="For a workbook with several." />
          <TextField {...bound('encoding')} label="Encoding (--encoding)" hint="Such as windows-1252" />
        </div>
      </details>
      {upload.isPending && (
        <label className="row" role="status">
          {progress ? STAGES[progress.stage] : 'Uploading'}…
          <progress max={100} value={progress?.percent} />
        </label>
      )}
    </Form>
  );
}
