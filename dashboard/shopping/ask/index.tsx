import { type ReactNode, useState } from 'react';
import { Link, Navigate, useSearchParams } from 'react-router';
import type { Agent } from '../../../domain/people/access';
import { useAll } from '../../basics/api/hooks';
import { useMay } from '../../basics/api/session';
import { Card, DialogButton, Empty, Loaded, Page } from '../../basics/components';
import { NewBill } from '../../payments/payables/new-bill';
import { ChatHistory, ChatPage } from '../chat/page';
import { AskForm } from './form';
import { UnderWay } from './under-way';

export default function Ask(): ReactNode {
  const [parameters] = useSearchParams();
  // What was typed here becomes a new chat's first message.
  const [opening, setOpening] = useState<{ chatId: string; text: string }>();
  const [chatId, purchaseId] = [parameters.get('chat'), parameters.get('purchase')];
  if (purchaseId) return <Navigate replace to={`/purchases/${encodeURIComponent(purchaseId)}`} />;
  if (!chatId) return <Start onChat={setOpening} />;
  return (
    <ChatPage
      key={chatId}
      chatId={encodeURIComponent(chatId)}
      opening={opening?.chatId === chatId ? opening.text : undefined}
      onOpened={() => setOpening(undefined)}
    />
  );
}

function Start({ onChat }: { onChat: (opening: { chatId: string; text: string }) => void }): ReactNode {
  const agents = useAll<Agent>('/v1/agents');
  const enabled = agents.data?.filter((agent) => agent.enabled) ?? [];
  const remedy = useMay('manage') ? (
    <Link to="/agents">Create one</Link>
  ) : (
    'Ask an owner to put you in a team, or to assign you one.'
  );
  return (
    <Page
      title="Ask"
      description="Say what you need. You see the products and the price before anything is bought."
      actions={enabled.length > 0 && <DialogButton label="Pay a bill">{() => <NewBill />}</DialogButton>}
    >
      <div className="with-aside">
        <div className="stack">
          <Card>
            <Loaded query={agents}>
              {() =>
                enabled.length > 0 ? (
                  <AskForm agents={enabled} onChat={onChat} />
                ) : (
                  <Empty title="There is no agent to buy through.">{remedy}</Empty>
                )
              }
            </Loaded>
          </Card>
          <UnderWay />
        </div>
        <ChatHistory />
      </div>
    </Page>
  );
}
