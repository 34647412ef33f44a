import type { Route } from '../http/route';
import { addressRoutes } from './addresses';
import { agentRoutes } from './agents';
import { catalogRoutes } from './catalog';
import { envelopeRoutes } from './envelopes';
import { freezeRoutes } from './freezes';
import { offerRoutes } from './offers';
import { operationRoutes } from './operations';
import { organizationRoutes } from './organization';
import { handsFreeRoutes } from './hands-free';
import { oversightRoutes } from './oversight';
import { paymentReminderRoutes } from './payment-reminders';
import { peopleRoutes } from './people';
import { policyTrialRoutes } from './policy-trials';
import { preflightRoutes } from './preflight';
import { purchaseRoutes } from './purchases';
import { shopRoutes } from './shops';
import { recurringRoutes } from './recurring';
import { repairRoutes } from './repair';
import { requestRoutes } from './requests';
import { receiptRoutes } from './receipts';
import { logRoutes } from './log';
import { keyRoutes } from './keys';
import { signInRoutes } from './sign-in';
import { exportRoutes } from './exports';
import { labRoutes } from './lab';
import { toolRoutes } from './tools';
import { chatRoutes } from './chats';
import { telegramRoutes } from './telegram';

/** Every route that needs a token. */
export const ROUTES: Route[] = [
  // One group a line.
  ...addressRoutes,
  ...agentRoutes,
  ...catalogRoutes,
  ...chatRoutes,
  ...envelopeRoutes,
  ...freezeRoutes,
  ...offerRoutes,
  ...organizationRoutes,
  ...handsFreeRoutes,
  ...oversightRoutes,
  ...paymentReminderRoutes,
  ...operationRoutes,
  ...peopleRoutes,
  ...preflightRoutes,
  ...policyTrialRoutes,
  ...purchaseRoutes,
  ...recurringRoutes,
  ...repairRoutes,
  ...requestRoutes,
  ...receiptRoutes,
  ...logRoutes,
  ...keyRoutes,
  ...signInRoutes,
  ...exportRoutes,
  ...labRoutes,
  ...shopRoutes,
  ...toolRoutes,
  ...telegramRoutes,
];
