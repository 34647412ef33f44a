import { readPaymentSettings, setPaymentLinks } from '../../db/payments/settings';
import { paymentSettingsChangeSchema, paymentSettingsSchema } from '../../domain/payments/settings';
import { route } from '../basics/route';

export const paymentSettingsRoutes = [
  route({
    method: 'get',
    path: '/v1/payment-settings',
    summary: 'Read whether payers get Razorpay Payment Links',
    permission: 'readAsPerson',
    reply: paymentSettingsSchema,
    handle: ({ db }) => readPaymentSettings(db),
  }),
  route({
    method: 'put',
    path: '/v1/payment-settings',
    summary: 'Choose between our checkout page and Razorpay Payment Links',
    permission: 'manage',
    body: paymentSettingsChangeSchema,
    reply: paymentSettingsSchema,
    handle: ({ db }, { caller, body }) => setPaymentLinks(db, caller.id, body.paymentLinks),
  }),
];
