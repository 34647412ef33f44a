import { type Problem, Refusal } from '../../../domain/basics/refusal';
import type { ChatEvent } from '../../../domain/shopping/chat';
import { api } from '../../basics/api/client';

const refusalOf = ({ status, code, detail }: Problem): Refusal => new Refusal(status, code, detail);
const brokenOff = (): Refusal =>
  new Refusal(503, 'unreachable', 'The reply broke off. Check your connection.');

/** Sends a message, and resolves once the whole reply is saved. */
export async function streamReply(
  chatId: string,
  text: string,
  onEvent: (event: ChatEvent) => void,
): Promise<void> {
  const response = await api.send(`/v1/chats/${chatId}/messages`, {
    method: 'POST',
    body: JSON.stringify({ text }),
    headers: { 'content-type': 'application/json', accept: 'application/x-ndjson' },
  });
  if (!response.body) throw brokenOff();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let [unread, isSaved] = ['', false];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unread + chunk.value).split('\n');
    unread = lines.pop() ?? '';
    for (const event of lines.map((line) => JSON.parse(line) as ChatEvent)) {
      if ('problem' in event) throw refusalOf(event.problem);
      isSaved ||= 'message' in event;
      onEvent(event);
    }
  }
  if (!isSaved) throw brokenOff();
}
