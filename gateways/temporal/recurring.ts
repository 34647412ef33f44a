import {
  type DayOfWeek,
  ScheduleAlreadyRunning,
  ScheduleNotFoundError,
  type ScheduleSpec,
} from '@temporalio/client';
import type { RecurringInput } from '../../domain/purchases/orchestration';
import { CATCH_UP_MS, timeOfDay } from '../../domain/recurring/occurrences';
import type { Cadence, Recurring } from '../../domain/recurring/recurring';
import type { Workflows } from './workflows';

/** Makes a list's Temporal Schedule match it: created, updated, paused or deleted. Safe to repeat. */
export async function applySchedule(
  workflows: Workflows,
  { id, cadence, status }: Pick<Recurring, 'id' | 'cadence' | 'status'>,
): Promise<void> {
  const { client, taskQueue } = workflows;
  const scheduleId = `${taskQueue}-${id}`;
  const handle = client.schedule.getHandle(scheduleId);
  const settings = { spec: specOf(cadence), state: { paused: status === 'paused' } };

  await workflows.ask(async () => {
    try {
      if (status === 'ended') return await handle.delete();
      await client.schedule.create({
        ...settings,
        scheduleId,
        action: {
          type: 'startWorkflow',
          workflowType: 'recurringRun',
          workflowId: `recurring-${id}`,
          args: [{ recurringId: id } satisfies RecurringInput],
          taskQueue,
        },
        policies: { overlap: 'BUFFER_ONE', catchupWindow: CATCH_UP_MS },
      });
    } catch (error) {
      if (error instanceof ScheduleAlreadyRunning)
        await handle.update((schedule) => ({ ...schedule, ...settings }));
      else if (!(error instanceof ScheduleNotFoundError && status === 'ended')) throw error;
    }
  });
}

function specOf(cadence: Cadence): ScheduleSpec {
  const dayOfWeek = cadence.weekdays?.map((day) => day.toUpperCase() as DayOfWeek);
  return {
    timezone: cadence.timeZone,
    calendars: [{ ...timeOfDay(cadence), dayOfWeek, dayOfMonth: cadence.monthDays }],
  };
}
