import type { ReactNode } from 'react';
import {
  type ApprovalRoute,
  conditionText,
  type RouteBook,
  stepsText,
} from '../../../domain/authority/approvals/route';
import { formatRupees } from '../../../domain/basics/money';
import { api } from '../../basics/api/client';
import { useActors, useTeams } from '../../basics/api/directory';
import { useGet } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import { Card, ConfirmButton, DialogButton, Empty, Loaded, Page, Table } from '../../basics/components';
import { RouteForm, ROUTES_PATH } from './form';

export default function Routes(): ReactNode {
  const query = useGet<RouteBook>(ROUTES_PATH);
  const book = query.data;
  return (
    <Page
      title="Approval routes"
      description="Who must approve, in order, even within a budget. A team's own routes come first, and then the highest amount."
      actions={
        useMay('manage') &&
        book && (
          <DialogButton label="Add route" variant="primary">
            {(close) => <RouteForm book={book} index={book.routes.length} onDone={close} />}
          </DialogButton>
        )
      }
    >
      <Card>
        <Loaded query={query}>{(loaded) => <RouteTable book={loaded} />}</Loaded>
      </Card>
    </Page>
  );
}

function RouteTable({ book }: { book: RouteBook }): ReactNode {
  const [teams, people, mayManage] = [useTeams(), useActors(), useMay('manage')];
  return (
    <Table
      label="Approval routes"
      rows={book.routes.map((route, index) => ({ route, index, when: conditionText(route, teams.nameOf) }))}
      // A dialog that is open on an older list closes, so that it cannot remove another route.
      rowKey={({ route, index }) => `${index} ${JSON.stringify(route)}`}
      empty={
        <Empty title="There are no routes.">Any owner or approver may approve what a policy stops.</Empty>
      }
      columns={[
        {
          header: 'When',
          cell: ({ route, when }) => (
            <>
              <strong>{when}</strong>
              <p className="muted small">{cautionFor(route, book.routes)}</p>
            </>
          ),
        },
        {
          header: 'Approved by',
          cell: ({ route }) =>
            stepsText(route.steps, people.nameOf).replace(/^./, (first) => first.toUpperCase()),
        },
        {
          cell: ({ index, when }) =>
            mayManage && (
              <div className="row">
                <DialogButton small label="Edit" title="Edit route">
                  {(close) => <RouteForm book={book} index={index} onDone={close} />}
                </DialogButton>
                <ConfirmButton
                  small
                  variant="danger"
                  label="Remove"
                  title="Remove route"
                  run={() => api.put(ROUTES_PATH, { routes: book.routes.toSpliced(index, 1) }, book)}
                >
                  {when}. Purchases that are already waiting keep this route.
                </ConfirmButton>
              </div>
            ),
        },
      ]}
    />
  );
}

/** A team's highest route also takes what a higher one for any team would have. */
function cautionFor({ teamId, abovePaise }: ApprovalRoute, routes: ApprovalRoute[]): string | null {
  const higher = routes.filter((other) => other.abovePaise > abovePaise);
  const passedOver = higher.find((other) => !other.teamId);
  if (
    !teamId ||
    !passedOver ||
    higher.some((other) => other.teamId === teamId && other.abovePaise <= passedOver.abovePaise)
  )
    return null;
  return `For this team it replaces the route above ${formatRupees(passedOver.abovePaise)} too.`;
}
