import { z } from 'zod';
import { parseInput } from '../../../../domain/basics/refusal';
import { preflightCheckSchema, preflightRequestSchema } from '../../../../domain/preflight/api';
import { checkAction } from '../../../preflight/check';
import { tool } from './session';

const { operationId, ...proposal } = preflightRequestSchema.shape;

export const preflightTool = tool({
  name: 'preflight',
  title: 'Check a message before sending it',
  description:
    'Checks a customer message or a payment retry against what Razorpay says now about the order of one of your purchases. Call it just before acting, and act only on "allow". After "escalate" a person is asked: call again with the same arguments once get_request shows their answer.',
  effect: 'adds',
  input: z.strictObject({
    ...proposal,
    idempotencyKey: operationId
      .unwrap()
      .describe('Names this one send or retry. It is allowed at most once.'),
  }),
  output: preflightCheckSchema,
  run: ({ context, agent }, { idempotencyKey, ...rest }) =>
    checkAction(context, agent, parseInput(preflightRequestSchema, { ...rest, operationId: idempotencyKey })),
});
