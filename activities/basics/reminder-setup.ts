import { connectGemini, type Gemini } from '../../agent/gemini/client';
import { type Environment, readRazorpaySettings, readSettings } from '../../domain/basics/settings';
import { type RecoverySettings, recoverySettings } from '../../domain/notices/reminders';
import type { StateReader } from '../../domain/preflight/order-state';
import type { Connection } from '../../gateways/razorpay/connection';
import { orderStateReader } from '../../gateways/razorpay/order-state';

export interface RecoverySetup {
  settings: RecoverySettings;
  orders: StateReader;
  gemini: Gemini | null;
}

export function setUpRecovery(environment: Environment, razorpay: Connection): RecoverySetup {
  return {
    settings: readSettings(recoverySettings, environment),
    orders: orderStateReader(razorpay, readRazorpaySettings(environment).simulated),
    gemini: connectGemini(environment),
  };
}
