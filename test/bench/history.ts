import { query } from '../chaos/checker';

/** Copies one confirmed purchase and its hold across the last 40 minutes, and pads the audit log. */
export async function addHistory(databaseUrl, templateId, { purchases, auditEvents }) {
  const copies = (table, key, changes) => `
    insert into ${table} select (jsonb_populate_record(null::${table}, to_jsonb(template) || jsonb_build_object('${key}', 'pur_00history' || n ${changes}))).*
    from ${table} template, generate_series(1, ${purchases}) n where template.${key} = '${templateId}';`;
  await query(
    databaseUrl,
    `set statement_timeout = 0;
    ${copies('purchases', 'id', ", 'idempotency_key', 'history' || n, 'pay_token', 'history' || n, 'order_id', null, 'payment_id', null, 'state', 'refunded'")}
    ${copies('carts', 'purchase_id', '')}
    insert into audit_events (type, actor, purchase_id, number, summary, data)
    select 'bench.padding', 'system', 'pur_00history' || (1 + n % ${purchases}), 1 + n / ${purchases}, 'An event.', jsonb_build_object('n', n)
    from generate_series(0, ${auditEvents} - 1) n;`,
  );
  // A few hundred at a time: every hold updates the same few rows of usage.
  for (let first = 1; first <= purchases; first += 500) {
    const holds = copies(
      'holds',
      'purchase_id',
      `, 'placed_at', now() - n * interval '40 minutes' / ${purchases}`,
    );
    await query(
      databaseUrl,
      holds.replace(
        `generate_series(1, ${purchases})`,
        `generate_series(${first}, ${Math.min(first + 499, purchases)})`,
      ),
    );
  }
  await query(databaseUrl, 'vacuum analyze');
}
