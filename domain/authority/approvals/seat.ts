import { z } from 'zod';

/** Which step of a route an approval fills, and by what right. */
export const seatSchema = z
  .object({
    step: z
      .int()
      .describe("From 1. Past the route's last, it is the second approver that a policy asks for."),
    as: z
      .enum(['named', 'delegate', 'owner', 'override'])
      .describe('`owner`: nobody else could fill the step. `override`: an owner stepped in.'),
    forId: z.string().optional().describe('The person who was away.'),
    reason: z.string().optional().describe('Why an owner stepped in.'),
  })
  .meta({ id: 'Seat' });
export type Seat = z.infer<typeof seatSchema>;

/** An approval that still counts. Only one on a route has a seat. */
export interface Given {
  personId: string;
  seat?: Seat;
}

/** The first of so many steps that nobody has filled; null if all are. */
export function firstOpenStep(steps: number, given: Given[]): number | null {
  for (let step = 1; step <= steps; step++) if (!given.some(({ seat }) => seat?.step === step)) return step;
  return null;
}
