export const budgets = `
alter table envelopes
  alter column agent_id drop not null,
  alter column merchant_id drop not null,
  add column team_id text references teams,
  add column renews text check (renews in ('monthly', 'quarterly', 'yearly')),
  add column hard boolean not null default false,
  add column bills boolean not null default false,
  add column warned_at timestamptz,
  drop constraint envelopes_check,
  add constraint within_limit check (renews is not null or held_paise + spent_paise <= limit_paise),
  add constraint one_holder check (num_nonnulls(agent_id, team_id) = 1),
  add constraint bills_at_one_merchant check (not bills or merchant_id is not null);
comment on column envelopes.held_paise is 'Drawn on it over its whole life, as is "spentPaise". See envelope_balance.';
comment on column envelopes.merchant_id is 'Null stands for any registered merchant.';
create unique index envelopes_one_in_force on envelopes (coalesce(agent_id, team_id), coalesce(merchant_id, ''))
  where status = 'active';

alter table holds add column team_id text references teams;
create index holds_by_team on holds (team_id, placed_at) where team_id is not null;
create index holds_by_envelope on holds (envelope_id, placed_at);
create index purchases_confirmed_at_merchant on purchases (merchant_id, id) where state = 'confirmed';

-- The calendar period around a moment, in the organization's time zone. The financial year begins on 1 April.
create function envelope_period(renews text, moment timestamptz) returns tstzrange language sql stable as $$
  select tstzrange(first_day at time zone time_zone, (first_day + length) at time zone time_zone)
  from organization, lateral (select moment at time zone time_zone as wall) as here, lateral (
    select case renews
        when 'monthly' then date_trunc('month', wall)
        when 'quarterly' then date_trunc('quarter', wall)
        when 'yearly' then date_trunc('year', wall - interval '3 months') + interval '3 months' end as first_day,
      interval '1 month' * case renews when 'monthly' then 1 when 'quarterly' then 3 else 12 end as length) as span
$$;

-- What counts against an envelope in the period around a moment: the holds placed then, less their refunds.
-- A hard limit counts all that its holder bought within its scope, whichever envelope or approval paid for it.
create function envelope_holds(envelope envelopes, moment timestamptz)
returns table (placed_at timestamptz, held_paise bigint, spent_paise bigint) language plpgsql stable as $$
declare
  period tstzrange = envelope_period(envelope.renews, moment);
begin
  return query select holds.placed_at, case status when 'held' then amount_paise else 0 end,
    case status when 'captured' then amount_paise - (
      select coalesce(sum(amount_paise), 0)::bigint from credits
      where purchase_id = holds.purchase_id and revision = holds.revision) else 0 end
  from holds
  where status <> 'released'
    and holds.placed_at >= coalesce(lower(period), date_trunc('milliseconds', envelope.created_at))
    and holds.placed_at < coalesce(upper(period), 'infinity')
    and (envelope_id = envelope.id or envelope.hard and (agent_id = envelope.agent_id or team_id = envelope.team_id))
    and coalesce(merchant_id = envelope.merchant_id, true);
end $$;

create function envelope_balance(envelope envelopes, moment timestamptz, out held bigint, out spent bigint)
language plpgsql stable as $$
begin
  if envelope.renews is null and not envelope.hard then
    held = envelope.held_paise;
    spent = envelope.spent_paise;
  else
    select coalesce(sum(held_paise), 0), coalesce(sum(spent_paise), 0) into held, spent
    from envelope_holds(envelope, moment);
  end if;
end $$;
`;
