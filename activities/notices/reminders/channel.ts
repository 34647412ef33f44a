import type { Delivery, DueReminder } from '../../../db/notices/reminders/attempts';
import type { Dependencies } from '../../basics/dependencies';

/** Sends once, with no retry of its own: only the caller may try again, because it runs the gate first. */
export type Send = () => Promise<Delivery>;

/**
 * One way to reach a payer. It gets ready before the gate runs, so that nothing slow stands between the verdict
 * and the send. Null if it is not set up for this reminder.
 */
export type Channel = (dependencies: Dependencies, reminder: DueReminder) => Promise<Send | null>;
