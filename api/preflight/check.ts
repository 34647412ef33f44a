import { chooseAnalyzer } from '../../agent/choose-analyzer';
import { recordCallerCheck, recordTrial, requireOwnOrder } from '../../db/preflight/checks';
import { modelAllowance } from '../../db/preflight/model-quota';
import { conflict } from '../../domain/basics/refusal';
import type { Caller } from '../../domain/people/access';
import type { Analyzer } from '../../domain/preflight/analysis';
import {
  type PreflightCheck,
  type PreflightRequest,
  type Trial,
  TRIAL_AMOUNT_PAISE,
} from '../../domain/preflight/api';
import { runGate } from '../../domain/preflight/gate';
import { simulatedOrder } from '../../gateways/simulated-order';
import type { ApiContext } from '../basics/context';

export function analyzerFor({ db, gemini }: ApiContext, caller: Caller): Promise<Analyzer> {
  return chooseAnalyzer(gemini, modelAllowance(db, caller.id));
}

export async function checkAction(
  context: ApiContext,
  caller: Caller,
  request: PreflightRequest,
): Promise<PreflightCheck> {
  const { db, orderStates, windows } = context;
  if (caller.role === 'agent') await requireOwnOrder(db, caller.id, request.orderId);
  const judgement = await runGate(request, orderStates, await analyzerFor(context, caller));
  return recordCallerCheck(db, caller, request, judgement, windows.approvalWindowMs);
}

/** The real gate, on an order made for the purpose. */
export async function tryMessage(
  context: ApiContext,
  caller: Caller,
  { action, order, message }: Trial,
): Promise<PreflightCheck> {
  const { db, orderStates, razorpay } = context;
  if (!razorpay.simulated)
    throw conflict(
      'simulator_required',
      'Trials need the simulator. With Razorpay keys, check a real test order.',
    );
  const orderId = await simulatedOrder(
    razorpay.baseUrl,
    TRIAL_AMOUNT_PAISE,
    order === 'paid' ? ['failure', 'success'] : ['failure'],
  );
  const judgement = await runGate(
    { action, orderId, message },
    orderStates,
    await analyzerFor(context, caller),
  );
  return recordTrial(db, caller.id, message, judgement);
}
