import type { ReactNode } from 'react';
import type { Token } from '../../../domain/people/access';
import { api } from '../../basics/api/client';
import { useAction, usePaged } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import {
  Badge,
  Card,
  ConfirmButton,
  Copyable,
  DialogButton,
  Form,
  PagedTable,
  Time,
} from '../../basics/components';

export function NewToken({ token }: { token: string }): ReactNode {
  return (
    <>
      <p>Copy this token now. It is not stored, so it cannot be shown again.</p>
      <Copyable label="Token" value={token} />
    </>
  );
}

function statusOf({ revokedAt, expiresAt }: Token): string {
  if (revokedAt) return 'Revoked';
  return Date.parse(expiresAt) > Date.now() ? 'Live' : 'Expired';
}

/** A person's or an agent's API tokens. */
export function Tokens({ holderId }: { holderId: string }): ReactNode {
  const list = usePaged<Token>('/v1/tokens', { holderId });
  const mayManage = useMay('manage');
  return (
    <Card
      title="API tokens"
      actions={
        mayManage && (
          <DialogButton small label="Issue token">
            {() => <Issue holderId={holderId} />}
          </DialogButton>
        )
      }
    >
      <PagedTable
        label="API tokens"
        list={list}
        rowKey={({ id }) => id}
        empty="No tokens."
        columns={[
          { header: 'Id', cell: ({ id }) => <code>{id}</code> },
          {
            header: 'Status',
            cell: (token) => (
              <Badge tone={statusOf(token) === 'Live' ? 'success' : 'neutral'}>{statusOf(token)}</Badge>
            ),
          },
          { header: 'Issued', cell: ({ createdAt }) => <Time at={createdAt} /> },
          { header: 'Expires', cell: ({ expiresAt }) => <Time at={expiresAt} format="date" /> },
          {
            cell: (token) =>
              mayManage &&
              statusOf(token) === 'Live' && (
                <ConfirmButton
                  small
                  variant="danger"
                  label="Revoke"
                  title="Revoke token"
                  run={() => api.delete(`/v1/tokens/${token.id}`)}
                >
                  It stops working at once, and so does any dashboard session that was started with it.
                </ConfirmButton>
              ),
          },
        ]}
      />
    </Card>
  );
}

function Issue({ holderId }: { holderId: string }): ReactNode {
  const issue = useAction(() => api.post<{ token: string }>('/v1/tokens', { holderId }));
  if (issue.data) return <NewToken token={issue.data.token} />;
  return (
    <Form action={issue} submitLabel="Issue">
      <p>The new token lasts 90 days. The others keep working until they are revoked.</p>
    </Form>
  );
}
