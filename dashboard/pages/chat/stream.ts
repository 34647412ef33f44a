import type { ChatEvent } from '../../../domain/chat';
import { type Problem, problemSchema, Refusal } from '../../../domain/refusal';

const refusalOf = ({ status, code, detail }: Problem): Refusal => new Refusal(status, code, detail);
const brokenOff = (): Refusal =>
  new Refusal(503, 'unreachable', 'The reply broke off. Check your connection.');

/** Sends a message, and resolves once the whole reply is saved. */
export async function streamReply(
  chatId: string,
  text: string,
  onEvent: (event: ChatEvent) => void,
): Promise<void> {
  const response = await fetch(`/v1/chats/${chatId}/messages`, {
    method: 'POST',
    body: JSON.stringify({ text }),
    headers: { 'content-type': 'application/json', accept: 'application/x-ndjson' },
  }).catch(() => null);
  if (!response?.ok || !response.body) {
    const problem = problemSchema.safeParse(await response?.json().catch(() => null)).data;
    throw problem ? refusalOf(problem) : brokenOff();
  }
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
