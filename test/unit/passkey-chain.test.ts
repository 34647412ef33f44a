import { isSignedBy, rootOf } from '../../domain/authority/passkeys/chain';
import { SoftKey } from '../../domain/authority/passkeys/soft-key';
import { challengeOf } from '../../domain/authority/passkeys/statement';
import { isAboveLine, passkeySettings } from '../../domain/authority/passkeys/trust';
import { readSettings } from '../../domain/basics/settings';

const ORIGIN = 'https://buy.example.com';
const [root, deputy, clerk] = ['root', 'deputy', 'clerk'].map((name) => new SoftKey(name, ORIGIN));
const said = (key, more) => ({ version: 1, at: 1, personId: key.passkey.personId, ...more });
const account = said(clerk, { type: 'account', merchantId: 'm', digest: 'd', details: 'x' });
const link = ({ passkey }, power, by = undefined, signedPower = power) => ({
  version: 1 as const,
  passkey,
  power,
  vouch: by ? by.sign(said(by, { type: 'vouch', passkey, power: signedPower })) : null,
});
const pinned = link(root, 'vouch');

test('a chain holds only if every voucher could vouch, for that key and that power', () => {
  const end = (...chain) => rootOf(clerk.sign(account), chain, 'approve');
  expect(end(link(clerk, 'approve', deputy), link(deputy, 'vouch', root), pinned)).toBe(root.passkey);
  expect(end(link(clerk, 'approve', deputy), link(deputy, 'approve', root), pinned)).toBeNull();
  expect(end(link(clerk, 'approve', root, 'sign_in'), pinned)).toBeNull();
  expect(end(link(clerk, 'sign_in', root), pinned)).toBeNull();
  expect(end({ ...link(deputy, 'approve', root), passkey: clerk.passkey }, pinned)).toBeNull();
  expect(end(link(clerk, 'approve', deputy), pinned)).toBeNull();
  expect(end(link(clerk, 'approve', root))).toBeNull();
});

test('an assertion needs its own statement, origin and a verified user', () => {
  const holds = (options, statement = account) =>
    isSignedBy({ statement, assertion: clerk.assert(challengeOf(account), options) }, clerk.passkey);
  expect(holds({})).toBe(true);
  expect(holds({}, { ...account, digest: 'other' })).toBe(false);
  expect(holds({ origin: `${ORIGIN}:8443` })).toBe(false);
  expect(holds({ flags: 0b001 })).toBe(false);
});

test('the line is in rupees, an equal amount is not above it, and a bad one stops the start', () => {
  const read = (text) =>
    readSettings(passkeySettings, { COUNTERSIGN_PASSKEY_ABOVE: text }).COUNTERSIGN_PASSKEY_ABOVE;
  expect(['25000', '0', '10.50', ''].map(read)).toEqual([2_500_000, 0, 1_050, undefined]);
  for (const bad of ['lots', '-1', '1e5']) expect(() => read(bad)).toThrow('must be an amount in rupees');
  expect([100, 101].map((paise) => isAboveLine({ linePaise: 100 }, paise))).toEqual([false, true]);
});
