import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import type { Chat } from '../../../domain/shopping/chat';
import { api } from '../../basics/api/client';
import { queryClient, usePaged } from '../../basics/api/hooks';
import { Card, ConfirmButton, Loaded, Page, Pager, Time } from '../../basics/components';
import { ChatCart } from './cart';
import { Conversation, type ConversationProps } from './conversation';
import { ChatPurchases } from './purchases';
import './chat.css';

export function ChatPage(conversation: ConversationProps): ReactNode {
  const { chatId } = conversation;
  const navigate = useNavigate();
  async function remove(): Promise<void> {
    await api.delete(`/v1/chats/${chatId}`);
    // Otherwise the chat that is gone would be read again.
    queryClient.removeQueries({
      predicate: ({ queryKey }) => String(queryKey[0]).startsWith(`/v1/chats/${chatId}`),
    });
    await navigate('/ask', { replace: true });
  }

  return (
    <Page
      title="Ask"
      description="The agent searches and fills a cart. Nothing is bought until you check out."
      actions={
        <>
          <ConfirmButton label="Delete chat" variant="danger" run={remove}>
            Its messages and its cart are deleted. Purchases that it started are kept.
          </ConfirmButton>
          <Link className="button" to="/ask">
            Start afresh
          </Link>
        </>
      }
    >
      <div className="with-aside chat">
        <Card>
          <Conversation {...conversation} />
        </Card>
        <div className="stack">
          <ChatCart chatId={chatId} />
          <ChatPurchases chatId={chatId} />
          <ChatHistory currentId={chatId} />
        </div>
      </div>
    </Page>
  );
}

export function ChatHistory({ currentId }: { currentId?: string }): ReactNode {
  const list = usePaged<Chat>('/v1/chats', { limit: 8 });
  if (list.query.isPending || list.query.data?.items.length === 0) return null;
  return (
    <Card title="Your chats" description="Only you can see them.">
      <Loaded query={list.query}>
        {({ items }) => (
          <ul className="plain-list stack tight">
            {items.map(({ id, title, createdAt }) => (
              <li key={id} className="row spread">
                <Link to={`/ask?chat=${id}`} aria-current={id === currentId}>
                  {title ?? 'Empty chat'}
                </Link>
                <span className="muted small">
                  <Time at={createdAt} />
                </span>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <Pager list={list} />
    </Card>
  );
}
