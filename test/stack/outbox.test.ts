import { sql } from 'kysely';
import { claimNotices, settleNotice } from '../../db/notices/outbox';
import { openLedger } from '../support/ledger';

test('a backlog longer than one claim looks at is handed out whole, oldest first, and once', async () => {
  const { db } = await openLedger();
  try {
    // Microseconds apart and in pairs, so that a claim's horizon falls inside a millisecond and on a tie.
    await sql`
      insert into notices (id, channel, merchant_id, content, due_at)
      select lpad(n::text, 3, '0'), 'email', 'shop', '{}', timestamptz '2020-01-01' + (1 + n / 2) * interval '1 microsecond'
      from generate_series(120, 1, -1) n`.execute(db);
    const handedOut = [];
    for (;;) {
      const { messages, waitMs } = await claimNotices(db, 'email-merchant-shop', 0);
      if (messages.length === 0) {
        expect(waitMs).toBeNull();
        break;
      }
      for (const notice of messages.flat()) {
        handedOut.push(Number(notice.id));
        await settleNotice(db, notice, 'done', null);
      }
    }
    expect(handedOut).toEqual(Array.from({ length: 120 }, (_, n) => n + 1));
  } finally {
    await db.destroy();
  }
});
