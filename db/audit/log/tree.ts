// Reads the stored tree. A proof needs a logarithmic number of its hashes, fetched by key in one statement.
import { base64 } from '@scure/base';
import { sql } from 'kysely';
import {
  type HashedSubtree,
  rootOf,
  type Span,
  type Subtree,
  subtreesOf,
} from '../../../domain/audit/log/merkle';
import { damaged, type Refusal } from '../../../domain/basics/refusal';
import type { Db } from '../../basics/connect';
import type { Row } from '../../basics/schema';

export function logDamaged(what: string): Refusal {
  return damaged('log_damaged', `The audit log is damaged: ${what}. Run "countersign audit verify".`);
}

export function latestCheckpoint(db: Db): Promise<Row<'logCheckpoints'> | undefined> {
  return db.selectFrom('logCheckpoints').selectAll().orderBy('size', 'desc').limit(1).executeTakeFirst();
}

export async function positionOf(db: Db, eventId: number): Promise<number | undefined> {
  const leaf = db.selectFrom('logLeaves').select('position').where('eventId', '=', eventId);
  return (await leaf.executeTakeFirst())?.position;
}

/** Fetches the subtrees, and returns a function that looks them up. */
export async function readSubtrees(db: Db, wanted: Subtree[]): Promise<(subtree: Subtree) => HashedSubtree> {
  const keyOf = ({ level, position }: Subtree): string => `${level}/${position}`;
  const distinct = [...new Map(wanted.map((subtree) => [keyOf(subtree), subtree])).values()];
  const [levels, positions] = [distinct.map(({ level }) => level), distinct.map(({ position }) => position)];
  const { rows } = await sql<Subtree & { hash: Uint8Array | null }>`
    select level, position, case level
      when 0 then (select hash from log_leaves where position = wanted.position)
      else (select hash from log_subtrees where level = wanted.level and position = wanted.position)
    end as hash
    from unnest(${levels}::smallint[], ${positions}::bigint[]) as wanted (level, position)`.execute(db);
  const hashes = new Map(rows.map((row) => [keyOf(row), row.hash]));
  return (subtree) => {
    const hash = hashes.get(keyOf(subtree));
    if (!hash) throw logDamaged('a hash of its tree is missing');
    return { ...subtree, hash };
  };
}

/** Fetches what the spans need, and returns a function that gives a proof's hashes in base64. */
export async function readProver(db: Db, spans: Span[]): Promise<(proof: Span[]) => string[]> {
  const lookUp = await readSubtrees(db, spans.flatMap(subtreesOf));
  return (proof) =>
    proof.map((span) => base64.encode(rootOf(subtreesOf(span).map((subtree) => lookUp(subtree).hash))));
}

export async function readProof(db: Db, spans: Span[]): Promise<string[]> {
  return (await readProver(db, spans))(spans);
}
