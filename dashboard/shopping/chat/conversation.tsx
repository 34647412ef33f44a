import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { ChatEvent, ChatView, TraceStep } from '../../../domain/shopping/chat';
import { useAction, useGet } from '../../basics/api/hooks';
import { Button, Empty, ErrorNotice, Loading, TextField } from '../../basics/components';
import { Message, Trace } from './message';
import { streamReply } from './stream';

const OPENERS = ['What can I buy?', 'What is my budget?'];

/** The exchange that is under way. */
interface Live {
  /** How many saved messages came before it. */
  after: number;
  asked: string;
  text: string;
  trace: TraceStep[];
}

function advance(live: Live, event: ChatEvent): Live {
  if ('text' in event) return { ...live, text: event.text };
  return 'step' in event ? { ...live, trace: [...live.trace, event.step] } : live;
}

export interface ConversationProps {
  chatId: string;
  /** A first message, which is sent at once. */
  opening?: string;
  onOpened: () => void;
}

export function Conversation({ chatId, opening, onOpened }: ConversationProps): ReactNode {
  const chat = useGet<ChatView>(`/v1/chats/${chatId}`);
  const saved = chat.data?.messages ?? [];
  const [typed, setTyped] = useState('');
  const [latest, setLive] = useState<Live | null>(null);
  const send = useAction(async (asked: string) => {
    setLive({ after: saved.length, asked, text: '', trace: [] });
    await streamReply(chatId, asked, (event) => setLive((now) => now && advance(now, event)));
  });
  const live = send.isPending ? latest : null;
  const messages = saved.slice(0, live?.after);

  const log = useRef<HTMLDivElement>(null);
  useEffect(() => void log.current?.scrollTo(0, log.current.scrollHeight), [messages.length, live]);

  function say(text: string): void {
    if (send.isPending || !text.trim()) return;
    setTyped('');
    send.mutate(text, { onError: () => setTyped((now) => now || text) });
  }

  useEffect(() => {
    if (opening === undefined) return;
    onOpened();
    say(opening);
  }, [opening]);

  return (
    <>
      <div
        ref={log}
        className="chat-log stack"
        role="log"
        aria-label="Messages"
        aria-busy={send.isPending}
        tabIndex={0}
      >
        {chat.isLoading && !live && <Loading />}
        {!chat.isLoading && !chat.error && !live && messages.length === 0 && (
          <Empty title="What do you need?">Describe it, with any budget, or type a shopping list.</Empty>
        )}
        {messages.map((message) => (
          <Message key={message.id} chatId={chatId} message={message} />
        ))}
        {live && (
          <>
            <p className="chat-text from-person">{live.asked}</p>
            <p className="chat-text">{live.text || <span className="muted">Looking…</span>}</p>
            <Trace trace={live.trace} />
          </>
        )}
      </div>
      <ErrorNotice error={chat.error} onRetry={chat.refetch} />
      <ErrorNotice error={send.error} />
      {!live && (
        <div className="row" role="group" aria-label="Suggestions">
          {(messages.at(-1)?.suggestions ?? OPENERS).map((suggestion) => (
            <Button key={suggestion} small onClick={() => say(suggestion)}>
              {suggestion}
            </Button>
          ))}
        </div>
      )}
      <form
        className="chat-composer"
        onSubmit={(event) => {
          event.preventDefault();
          say(typed);
        }}
      >
        <TextField
          label="Message"
          autoFocus
          autoComplete="off"
          maxLength={2_000}
          value={typed}
          onChange={setTyped}
        />
        <Button type="submit" variant="primary" aria-disabled={send.isPending}>
          Send
        </Button>
      </form>
    </>
  );
}
