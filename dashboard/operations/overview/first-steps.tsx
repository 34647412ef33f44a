import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Address } from '../../../domain/people/address';
import { useAll } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import { Badge, Card } from '../../basics/components';

/** Shown to an owner for as long as something that every purchase needs is missing. */
export function FirstSteps(): ReactNode {
  const merchants = useAll('/v1/merchants').data;
  const addresses = useAll<Address>('/v1/addresses').data;
  const agents = useAll('/v1/agents').data;
  if (!useMay('manage') || !merchants || !addresses || !agents) return null;
  const steps = [
    {
      to: '/merchants',
      label: 'Add a merchant',
      why: 'A price list, an outside shop, or someone who sends bills.',
      isDone: merchants.length > 0,
    },
    {
      to: '/addresses',
      label: 'Set a default address',
      why: 'Goods go there unless a purchase names another.',
      isDone: addresses.some(({ isDefault }) => isDefault),
    },
    {
      to: '/agents',
      label: 'Create an agent',
      why: 'Every purchase goes through one, under its policy.',
      isDone: agents.length > 0,
    },
  ];
  if (steps.every(({ isDone }) => isDone)) return null;
  return (
    <Card title="Before you can buy">
      <ol className="stack tight plain-list">
        {steps.map(({ to, label, why, isDone }) => (
          <li key={to}>
            <Link to={to}>{label}</Link> {isDone && <Badge tone="success">Done</Badge>}
            <p className="muted small">{why}</p>
          </li>
        ))}
      </ol>
      <p>
        Then check which categories its <Link to="/policies">policy</Link> allows, and{' '}
        <Link to="/console">ask for something</Link>. You approve each purchase until you grant a budget.
      </p>
    </Card>
  );
}
