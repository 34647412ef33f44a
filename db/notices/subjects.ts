import { sql } from 'kysely';

/** Everything that a question can be about. A notice's or a card's `purchase_id` is one of these ids. */
export const SUBJECTS = sql`(
  select id, state, revision from purchases union all select id, state, revision from requisitions) as subjects`;
