import { exportRoutes } from './audit/export-routes';
import { keyRoutes } from './audit/key-routes';
import { logRoutes } from './audit/log-routes';
import { receiptRoutes } from './audit/receipt-routes';
import { approvalRoutes } from './authority/approval-routes';
import { budgetRoutes } from './authority/budget-routes';
import { envelopeRoutes } from './authority/envelope-routes';
import { freezeRoutes } from './authority/freeze-routes';
import { requestRoutes } from './authority/inbox/routes';
import { overallCapRoutes } from './authority/organization-routes';
import { passkeyRoutes } from './authority/passkeys/routes';
import { policyRoutes } from './authority/policy-routes';
import type { Route } from './basics/route';
import { agentProfileRoute } from './merchants/agent-profile';
import { catalogRoutes } from './merchants/catalog-routes';
import { offerRoutes } from './merchants/offer-routes';
import { pictureRoute } from './merchants/picture-route';
import { registerRoutes } from './merchants/register-routes';
import { shopRoutes } from './merchants/shop-routes';
import { eventRoutes } from './notices/event-routes';
import { inboxRoute } from './notices/inbox-route';
import { noticeRoutes } from './notices/notice-routes';
import { paymentReminderRoutes } from './notices/reminders/routes';
import { telegramWebhook } from './notices/telegram/bot';
import { telegramRoutes } from './notices/telegram/routes';
import { openApiRoute } from './openapi';
import { labRoutes } from './operations/lab/routes';
import { operationRoutes } from './operations/monitoring-routes';
import { repairRoutes } from './operations/repair-routes';
import { restoreRoutes } from './operations/restore-routes';
import { statusRoutes } from './operations/status-routes';
import { booksRoutes } from './orders/books-routes';
import { invoiceRoutes } from './orders/invoice-routes';
import { merchantLinkRoutes } from './orders/merchant-link';
import { orderRoutes } from './orders/order-routes';
import { blockRoutes } from './payments/blocks/routes';
import { checkoutRoutes } from './payments/checkout/page';
import { razorpayRoutes } from './payments/checkout/razorpay-notices';
import { payableRoutes } from './payments/payables/routes';
import { paymentSettingsRoutes } from './payments/settings-routes';
import { addressRoutes } from './people/address-routes';
import { agentRoutes } from './people/agent-routes';
import { connectionRoutes } from './people/connections/routes';
import { organizationRoutes } from './people/organization-routes';
import { peopleRoutes } from './people/people-routes';
import { sessionRoutes } from './people/session-routes';
import { signInRoutes } from './people/sign-in-routes';
import { teamRoutes } from './people/team-routes';
import { preflightRoutes } from './preflight/routes';
import { documentRoutes } from './purchases/document-routes';
import { evidenceRoutes } from './purchases/evidence-routes';
import { purchaseRoutes } from './purchases/purchase-routes';
import { outcomeRoute } from './purchases/shop-outcome';
import { recurringRoutes } from './recurring/routes';
import { requisitionRoutes } from './requisitions/routes';
import { chatRoutes } from './shopping/chat/routes';
import { mcpRoutes } from './shopping/mcp/endpoint';
import { toolRoutes } from './shopping/mcp/routes';
import { ucpShopRoutes } from './shopping/ucp/routes';
import { wordRoutes } from './shopping/word-routes';

export const ROUTES: Route[] = [
  openApiRoute(() => ROUTES),
  ...addressRoutes,
  agentProfileRoute,
  ...agentRoutes,
  ...approvalRoutes,
  ...blockRoutes,
  ...booksRoutes,
  ...budgetRoutes,
  ...catalogRoutes,
  ...chatRoutes,
  ...checkoutRoutes,
  ...connectionRoutes,
  ...documentRoutes,
  ...envelopeRoutes,
  ...eventRoutes,
  ...evidenceRoutes,
  ...exportRoutes,
  ...freezeRoutes,
  inboxRoute,
  ...invoiceRoutes,
  ...keyRoutes,
  ...labRoutes,
  ...logRoutes,
  ...mcpRoutes,
  ...merchantLinkRoutes,
  ...noticeRoutes,
  ...offerRoutes,
  ...operationRoutes,
  ...orderRoutes,
  ...organizationRoutes,
  outcomeRoute,
  ...overallCapRoutes,
  ...passkeyRoutes,
  ...payableRoutes,
  ...paymentReminderRoutes,
  ...paymentSettingsRoutes,
  ...peopleRoutes,
  pictureRoute,
  ...policyRoutes,
  ...preflightRoutes,
  ...purchaseRoutes,
  ...razorpayRoutes,
  ...receiptRoutes,
  ...recurringRoutes,
  ...registerRoutes,
  ...repairRoutes,
  ...restoreRoutes,
  ...requestRoutes,
  ...requisitionRoutes,
  ...sessionRoutes,
  ...shopRoutes,
  ...signInRoutes,
  ...statusRoutes,
  ...teamRoutes,
  ...telegramRoutes,
  ...toolRoutes,
  ...wordRoutes,
  ...ucpShopRoutes,
  telegramWebhook,
];
