import { type ReactNode, useState } from 'react';
import { Link, useNavigate, useSearchParams } from 'react-router';
import type { Agent } from '../../../domain/people/access';
import type { Chat } from '../../../domain/shopping/chat';
import { api } from '../../basics/api/client';
import { queryClient, useAll, usePaged } from '../../basics/api/hooks';
import { Card, ConfirmButton, Empty, Loaded, Page, Pager, SelectField, Time } from '../../basics/components';
import { ChatCart } from './cart';
import { Conversation } from './conversation';
import { ChatPurchases } from './purchases';
import './chat.css';

export default function ChatPage(): ReactNode {
  const navigate = useNavigate();
  const given = useSearchParams()[0].get('chat');
  const chatId = given && encodeURIComponent(given);
  const agents = useAll<Agent>('/v1/agents');
  const enabled = agents.data?.filter((agent) => agent.enabled) ?? [];
  const [chosenId, choose] = useState('');
  const agentId = chosenId || enabled[0]?.id;

  async function begin(): Promise<string> {
    const { id } = await api.post<Chat>('/v1/chats', { agentId });
    await navigate(`/chat?chat=${id}`, { replace: true });
    return id;
  }
  async function remove(): Promise<void> {
    await api.delete(`/v1/chats/${chatId}`);
    // Otherwise the chat that is gone would be read again.
    queryClient.removeQueries({
      predicate: ({ queryKey }) => String(queryKey[0]).startsWith(`/v1/chats/${chatId}`),
    });
    await navigate('/chat', { replace: true });
  }

  return (
    <Page
      title="Chat"
      description="The agent searches and fills a cart. You check out, and the policy still decides."
      actions={
        chatId && (
          <>
            <ConfirmButton label="Delete chat" variant="danger" run={remove}>
              Its messages and its cart are deleted. Purchases that it started are kept.
            </ConfirmButton>
            <Link className="button" to="/chat">
              New chat
            </Link>
          </>
        )
      }
    >
      <div className="with-aside chat">
        <Card>
          <Loaded query={agents}>
            {() =>
              chatId || agentId ? (
                <>
                  {!chatId && enabled.length > 1 && (
                    <SelectField
                      label="Agent"
                      options={enabled.map(({ id, name }) => ({ value: id, label: name }))}
                      value={agentId ?? ''}
                      onChange={choose}
                    />
                  )}
                  <Conversation chatId={chatId} begin={begin} />
                </>
              ) : (
                <Empty title="There is no agent to chat with.">
                  An owner can create one, or assign you one.
                </Empty>
              )
            }
          </Loaded>
        </Card>
        <div className="stack">
          {chatId && <ChatCart key={`cart ${chatId}`} chatId={chatId} />}
          {chatId && <ChatPurchases key={`purchases ${chatId}`} chatId={chatId} />}
          <History currentId={chatId} />
        </div>
      </div>
    </Page>
  );
}

function History({ currentId }: { currentId: string | null }): ReactNode {
  const list = usePaged<Chat>('/v1/chats', { limit: 8 });
  return (
    <Card title="Your chats">
      <Loaded query={list.query}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="muted">None yet. Only you can see your chats.</p>
          ) : (
            <ul className="plain-list stack tight">
              {items.map(({ id, title, createdAt }) => (
                <li key={id} className="row spread">
                  <Link to={`/chat?chat=${id}`} aria-current={id === currentId}>
                    {title ?? 'Empty chat'}
                  </Link>
                  <span className="muted small">
                    <Time at={createdAt} />
                  </span>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <Pager list={list} />
    </Card>
  );
}
