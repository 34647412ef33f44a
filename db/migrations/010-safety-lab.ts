export const safetyLab = `
create table lab_runs (
  id text primary key,
  experiment text not null,
  result jsonb not null
);
create index lab_runs_by_experiment on lab_runs (experiment, id);

-- Lab agents are left out of reports and caps, so they must never buy from a real merchant.
alter table purchases add constraint lab_agents_stay_in_the_lab check (
  not starts_with(agent_id, 'agt_lab_') or merchant_id is not distinct from 'countersign-safety-lab');
`;
