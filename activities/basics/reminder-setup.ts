import { connectGemini, type Gemini } from '../../agent/gemini/client';
import { type Environment, readRazorpaySettings, readSettings } from '../../domain/basics/settings';
import { type RecoverySettings, recoverySettings } from '../../domain/notices/reminders';

export interface RecoverySetup {
  settings: RecoverySettings;
  isSimulated: boolean;
  gemini: Gemini | null;
}

export function setUpRecovery(environment: Environment): RecoverySetup {
  return {
    settings: readSettings(recoverySettings, environment),
    isSimulated: readRazorpaySettings(environment).simulated,
    gemini: connectGemini(environment),
  };
}
