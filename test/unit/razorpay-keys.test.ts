import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { readRazorpaySettings } from '../../domain/basics/settings';
import { attempt } from '../../gateways/razorpay/connection';

test.each([
  ['The api key/secret provided is invalid', 401],
  ['Authentication failed', 401],
  ['The amount must be atleast INR 1.00', 400],
])('a 400 that says "%s" counts as a %i', async (description, status) => {
  const error = { statusCode: 400, error: { code: 'BAD_REQUEST_ERROR', description } };
  expect(await attempt('refund', z.unknown(), () => Promise.reject(error))).toMatchObject({ status });
});

function composedWith(variables) {
  const file = readFileSync(join(__dirname, '../../docker-compose.yml'), 'utf8');
  const filled = file.replace(/\$\{(\w+):-([^}]*)\}/g, (_, name, fallback) => variables[name] ?? fallback);
  return parse(filled, { merge: true }).services;
}

test('Compose sends real keys only to Razorpay, and passes on the optional settings', () => {
  const optional = {
    RAZORPAY_PREVIOUS_WEBHOOK_SECRET: 'old',
    TELEGRAM_WEBHOOK_SECRET: 'hook',
    GEMINI_SPACING: '6s',
  };
  const keys = {
    RAZORPAY_KEY_ID: 'rzp_test_real',
    RAZORPAY_KEY_SECRET: 'real',
    RAZORPAY_WEBHOOK_SECRET: 'real',
  };
  const { api, worker, simulator } = composedWith({ ...keys, ...optional });
  for (const { environment } of [api, worker]) {
    expect(readRazorpaySettings(environment).baseUrl).toBe('https://api.razorpay.com');
    expect(environment).toMatchObject(optional);
  }
  expect(JSON.stringify(simulator.environment)).not.toContain('real');
  expect(readRazorpaySettings(composedWith({}).worker.environment).baseUrl).toBe('http://simulator:4020');
});
