import { showReminder } from '../../../db/notices/reminders/inbox';
import type { Channel } from './channel';

export const dashboardChannel: Channel = ({ db }, { id }) =>
  Promise.resolve(async () => {
    await showReminder(db, id);
    return 'done';
  });
