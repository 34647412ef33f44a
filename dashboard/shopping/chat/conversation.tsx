import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { ChatEvent, ChatView, TraceStep } from '../../../domain/shopping/chat';
import { useAction, useGet } from '../../basics/api/hooks';
import { Button, Empty, ErrorNotice, Loading, TextField } from '../../basics/components';
import { Message, Trace } from './message';
import { streamReply } from './stream';

const OPENERS = ['What can I buy?', 'What is my budget?'];

/** The exchange that is under way. */
interface Live {
  chatId: string | null;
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

export function Conversation({
  chatId,
  begin,
}: {
  chatId: string | null;
  begin: () => Promise<string>;
}): ReactNode {
  const chat = useGet<ChatView>(chatId && `/v1/chats/${chatId}`);
  const saved = chat.data?.messages ?? [];
  const [typed, setTyped] = useState('');
  const [latest, setLive] = useState<Live | null>(null);
  const send = useAction(async (asked: string) => {
    setLive({ chatId, after: saved.length, asked, text: '', trace: [] });
    const id = chatId ?? (await begin());
    setLive((now) => now && { ...now, chatId: id });
    await streamReply(id, asked, (event) => setLive((now) => now && advance(now, event)));
  });
  const live = send.isPending && [chatId, null].includes(latest?.chatId ?? null) ? latest : null;
  const messages = saved.slice(0, live?.after);

  const log = useRef<HTMLDivElement>(null);
  useEffect(() => void log.current?.scrollTo(0, log.current.scrollHeight), [chatId, messages.length, live]);

  function say(text: string): void {
    if (send.isPending || !text.trim()) return;
    setTyped('');
    send.mutate(text, { onError: () => setTyped((now) => now || text) });
  }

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
          <Message key={message.id} chatId={chatId ?? ''} message={message} />
        ))}
        {live && (
          <>
            <p className="chat-text from-person">{live.asked}</p>
            <p className="chat-text">{live.text || <span className="muted">Looking…</span>}</p>
            <Trace trace={live.trace} isOpen />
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
        <TextField label="Message" autoComplete="off" maxLength={2_000} value={typed} onChange={setTyped} />
        <Button type="submit" variant="primary" aria-disabled={send.isPending}>
          Send
        </Button>
      </form>
    </>
  );
}
