import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Page } from '../../../domain/basics/fields';
import type { Address } from '../../../domain/people/address';
import type { Organization } from '../../../domain/people/organization';
import type { Account } from '../../../domain/people/sign-in';
import { GrantForm } from '../../authority/envelopes/forms';
import { useAll, useGet } from '../../basics/api/hooks';
import { useMay, useSession } from '../../basics/api/session';
import { Card, DialogButton } from '../../basics/components';
import { AddMerchantButtons } from '../../merchants/add';
import { NewAddress } from '../../people/addresses';
import { NewAgent } from '../../people/agents/new-agent';
import { CompanyEditor } from '../../people/organization';
import { OwnAccountForm } from '../../people/people/own-account';
import { InviteSeveral } from '../../people/people/several';

interface Step {
  title: string;
  why: string;
  isDone: boolean;
  action: ReactNode;
}

/** Null while it is read, and once there is nothing left to set up. */
function useSteps(): Step[] | null {
  const { person } = useSession();
  const useCount = (path: string): number | undefined => useGet<Page<unknown>>(path).data?.items.length;
  const company = useGet<Organization>('/v1/organization').data;
  const addresses = useAll<Address>('/v1/addresses').data;
  const accounts = useAll<Account>('/v1/accounts').data;
  const [merchants, agents] = [useAll('/v1/merchants').data, useAll('/v1/agents').data];
  const budgets = useCount('/v1/envelopes?limit=1');
  const people = useCount('/v1/people?limit=2');
  const bought = useCount('/v1/purchases?state=confirmed,refunded&limit=1');
  if (!company || !addresses || !accounts || !merchants || !agents) return null;
  if ([budgets, people, bought].includes(undefined)) return null;
  const hasAddress = addresses.some(({ isDefault }) => isDefault);
  const [hasMerchant, hasAgent] = [merchants.length > 0, agents.length > 0];
  const canBuy = hasAddress && hasMerchant && hasAgent;
  if (canBuy && bought) return null;
  return [
    {
      title: 'Set your name and password',
      why: 'The link that brought you here worked only once.',
      isDone: accounts.some(({ personId, invited }) => personId === person.id && !invited),
      action: (
        <DialogButton label="Your sign-in">{(close) => <OwnAccountForm onDone={close} />}</DialogButton>
      ),
    },
    {
      title: 'Name your company',
      why: 'Merchants see this on your orders.',
      isDone: Boolean(company.name),
      action: (
        <DialogButton label="Company details">
          {(close) => <CompanyEditor saved={company} onDone={close} brief />}
        </DialogButton>
      ),
    },
    {
      title: 'Say where goods go',
      why: 'Nothing is delivered to an address that you did not add.',
      isDone: hasAddress,
      action:
        addresses.length > 0 && !hasAddress ? (
          <Link className="button" to="/addresses">
            Choose the default
          </Link>
        ) : (
          <DialogButton label="Add address">{(close) => <NewAddress onDone={close} />}</DialogButton>
        ),
    },
    {
      title: 'Add a merchant',
      why: "A supplier's price list, an online shop, or someone who sends bills.",
      isDone: hasMerchant,
      action: <AddMerchantButtons staysHere />,
    },
    {
      title: 'Create an agent',
      why: 'It finds what people ask for, and can never approve its own spending.',
      isDone: hasAgent,
      action: <DialogButton label="Add agent">{(close) => <NewAgent onDone={close} />}</DialogButton>,
    },
    {
      title: 'Set a budget (optional)',
      why: 'Small purchases within it need no approval. Without one, every purchase does.',
      isDone: Boolean(budgets),
      action: (
        <DialogButton label="Add budget" disabled={!hasAgent}>
          {(close) => <GrantForm onDone={close} />}
        </DialogButton>
      ),
    },
    {
      title: 'Invite people (optional)',
      why: 'Those who ask, approve and pay. Teams and approval routes are in Settings.',
      isDone: people === 2,
      action: <DialogButton label="Invite people">{() => <InviteSeveral />}</DialogButton>,
    },
    {
      title: 'Buy something',
      why: 'This list goes once your first purchase is confirmed.',
      isDone: Boolean(bought),
      action: canBuy && (
        <Link className="button primary" to="/ask">
          Ask for something
        </Link>
      ),
    },
  ];
}

export function FirstSteps(): ReactNode {
  return useMay('manage') && <Checklist />;
}

function Checklist(): ReactNode {
  const steps = useSteps();
  if (!steps) return null;
  return (
    <Card
      title="Get started"
      description={`${steps.filter(({ isDone }) => isDone).length} of ${steps.length} done`}
    >
      <ol className="checklist plain-list">
        {steps.map(({ title, why, isDone, action }) => (
          <li key={title} data-done={isDone}>
            <div className="heading">
              <div>
                <strong>{title}</strong>
                {isDone && <span className="visually-hidden">: done</span>}
                <p className="muted small">{why}</p>
              </div>
              <div className="row">{action}</div>
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
