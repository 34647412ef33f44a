// What a recurring purchase's Schedule starts. It only prompts: the database says whether a run is due, so a
// Schedule that is triggered, backfilled or replayed buys nothing extra.
import type { RecurringInput } from '../../domain/purchases/orchestration';
import { remote } from '../basics/steps';

export function recurringRun({ recurringId }: RecurringInput): Promise<string[]> {
  return remote('Start the purchase, if a run is due').runIfDue(recurringId);
}
