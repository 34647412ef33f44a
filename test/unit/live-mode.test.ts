import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readRazorpaySettings } from '../../domain/basics/settings';
import { Vault } from '../../gateways/vault';

const LIVE = {
  COUNTERSIGN_LIVE: 'true',
  COUNTERSIGN_PUBLIC_URL: 'https://buy.example.com',
  RAZORPAY_KEY_ID: 'rzp_live_example',
  RAZORPAY_KEY_SECRET: 'a',
  RAZORPAY_WEBHOOK_SECRET: 'b',
};

test('live mode needs all of its settings', () => {
  expect(readRazorpaySettings(LIVE)).toMatchObject({ live: true, simulated: false, payoutAccount: null });
  for (const [change, words] of [
    [{ COUNTERSIGN_LIVE: '' }, /live keys are refused/],
    [{ COUNTERSIGN_PUBLIC_URL: 'http://buy.example.com' }, /https/],
    [{ RAZORPAY_WEBHOOK_SECRET: '' }, /RAZORPAY_WEBHOOK_SECRET is required/],
    [{ RAZORPAY_KEY_ID: 'rzp_test_simulator' }, /must be a live key/],
  ])
    expect(() => readRazorpaySettings({ ...LIVE, ...change })).toThrow(words);
});

test('a sealed secret opens only for its owner, and only with its key', () => {
  const folder = mkdtempSync(join(tmpdir(), 'vault-'));
  const sealed = new Vault(folder).seal('a secret', 'one');
  expect(['one', 'two'].map((owner) => new Vault(folder).open(sealed, owner))).toEqual(['a secret', null]);
  rmSync(folder, { recursive: true });
  expect(new Vault(folder).open(sealed, 'one')).toBeNull();
});
