import type { Catalog, Product } from '../../domain/merchants/catalog';
import type { ChatEvent, ChatMessage, MessageContent, TraceStep } from '../../domain/shopping/chat';
import type { Knowledge } from '../../domain/shopping/request';
import type { Gemini } from '../gemini/client';
import { GeminiFailure } from '../gemini/failure';
import type { Toolbox } from '../tools/tool';
import { type Step, withTools } from '../tools/tool-client';
import { type Answer, MOST_CARDS, type Question } from './answer';
import { answerByModel } from './by-model';
import { answerByRules, asksAgain } from './by-rules';

const TRACED_INPUT_LENGTH = 300;

export interface ChatAgent {
  /** Null without a key. */
  gemini: Gemini | null;
  toolbox: Toolbox;
  /** For code that reads a request or rechecks an answer. Whatever is shown or changed goes through `toolbox`. */
  catalog: Catalog;
  knowledge: Knowledge;
  lastOrder: Question['lastOrder'];
  onEvent: (event: ChatEvent) => void;
}

export function replyTo(
  { text, history }: { text: string; history: ChatMessage[] },
  { gemini, toolbox, catalog, knowledge, lastOrder, onEvent }: ChatAgent,
): Promise<MessageContent> {
  const onStep = (step: Step): void => onEvent({ step: toTraceStep(step) });
  const onText = (soFar: string): void => onEvent({ text: soFar });
  return withTools(
    toolbox,
    async (tools) => {
      const question = { text, history, tools, catalog, knowledge, lastOrder };
      const finish = (answeredBy: string, answer: Answer, notices: string[]): MessageContent => {
        const cards = answer.cards?.slice(0, MOST_CARDS) ?? [];
        const suggestions = answer.suggestions ?? suggestAfter(cards, tools.steps);
        return {
          text: answer.text,
          answeredBy,
          notices,
          cards,
          suggestions,
          trace: tools.steps.map(toTraceStep),
        };
      };

      const notices: string[] = [];
      try {
        // Code repeats an order, so that "last time" is the same order with a model as without.
        const answer = gemini && !asksAgain(text) && (await answerByModel(gemini, question, onText));
        if (gemini && answer) return finish(gemini.model, answer, answer.notices);
      } catch (error) {
        if (!(error instanceof GeminiFailure)) throw error;
        notices.push(error.fallbackNotice);
      }
      // The model may have filled the cart before it failed, and the same request must not fill it twice.
      const answer = await answerByRules(
        hasChangedCart(tools.steps) ? { ...question, text: SHOW_CART } : question,
      );
      onText(answer.text);
      return finish('rule-based', answer, notices);
    },
    onStep,
  );
}

const SHOW_CART = 'Show my cart';

function hasChangedCart(steps: Step[]): boolean {
  return steps.some(({ tool, result }) => tool === 'update_cart' && result);
}

/** Made by code, so that no text from a catalog or a model is ever offered as the person's own words. */
function suggestAfter(cards: Product[], steps: Step[]): string[] {
  if (hasChangedCart(steps)) return [SHOW_CART, 'What is my budget?'];
  return cards.length > 0
    ? ['Add the first one', 'Something cheaper', SHOW_CART]
    : ['What can I buy?', SHOW_CART];
}

function toTraceStep({ tool, input, refusal }: Step): TraceStep {
  return {
    tool: tool.slice(0, 64),
    input: JSON.stringify(input).slice(0, TRACED_INPUT_LENGTH),
    refusal: refusal ?? null,
  };
}
