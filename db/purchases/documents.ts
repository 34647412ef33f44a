import { sql } from 'kysely';
import { createHash } from 'node:crypto';
import { newId } from '../../domain/basics/ids';
import { invalidField, notFound, tooMany } from '../../domain/basics/refusal';
import { type BillDocument, documentTypeOf } from '../../domain/merchants/bill';
import type { Db } from '../basics/connect';
import type { Row } from '../basics/schema';

const UPLOADS_PER_DAY = 100;
const COLUMNS = ['id', 'name', 'type', 'sha256'] as const;

/** Its type is read from its bytes. The same file sent again gives the same document. */
export async function storeDocument(
  db: Db,
  uploadedBy: string,
  name: string,
  content: Buffer,
): Promise<BillDocument> {
  const type = documentTypeOf(content);
  if (!type) throw invalidField('document', 'must be a PDF, or a PNG, JPEG or WebP image');
  const sha256 = createHash('sha256').update(content).digest('hex');
  const recent = await db
    .selectFrom('documents')
    .select(COLUMNS)
    .where('uploadedBy', '=', uploadedBy)
    .where('createdAt', '>', sql<Date>`now() - interval '1 day'`)
    .limit(UPLOADS_PER_DAY)
    .execute();
  const same = recent.find((earlier) => earlier.sha256 === sha256 && earlier.name === name);
  if (same) return same;
  if (recent.length >= UPLOADS_PER_DAY)
    throw tooMany('too_many_documents', `At most ${UPLOADS_PER_DAY} documents can be sent in a day.`);
  return db
    .insertInto('documents')
    .values({ id: newId('doc'), name, type, sha256, content, uploadedBy })
    .returning(COLUMNS)
    .executeTakeFirstOrThrow();
}

/** Only its uploader may attach it, or an id would be a way to read someone else's. */
export function ownDocument(
  db: Db,
  uploadedBy: string,
  id: string,
  field = 'bill.documentId',
): Promise<BillDocument> {
  return db
    .selectFrom('documents')
    .select(COLUMNS)
    .where('id', '=', id)
    .where('uploadedBy', '=', uploadedBy)
    .executeTakeFirstOrThrow(() => invalidField(field, 'is not a document that you uploaded'));
}

export function readDocument(db: Db, id: string): Promise<Row<'documents'>> {
  return db
    .selectFrom('documents')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => notFound('document'));
}
