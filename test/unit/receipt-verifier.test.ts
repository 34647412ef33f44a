import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import nacl from 'tweetnacl';
import { runChecklist } from '../../domain/audit/receipt/checklist';
import { verifyEd25519 } from '../../domain/audit/receipt/keys';
import { MAXIMUM_RECEIPT_BYTES, readKeys, readReceipt } from '../../domain/audit/receipt/verify';
import { signEnvelope } from '../../domain/authority/envelope';
import { signMandate } from '../../domain/authority/mandate';
import { sha256Hex } from '../../domain/basics/canonical';
import { cartHash, makeCart } from '../../domain/merchants/cart';
import { createKeyring, Keyring } from '../../gateways/keyring';
import * as checks from '../../domain/audit/receipt/authority-checks';

test.each([
  ['', 'it is not JSON'],
  ['null', 'the file: '],
  ['{"version":1}', 'purchaseId: '],
  ['{"version":3}', 'has version 3'],
  ['{"version":1,"version":1}', 'an object repeats a name'],
  ['['.repeat(100_000), 'nested more than 32 deep'],
  [' '.repeat(MAXIMUM_RECEIPT_BYTES + 1), 'at most 8 MB'],
])('what is not a receipt gets a clear refusal (%#)', (text, why) => {
  expect(() => readReceipt(text)).toThrow(why);
});

test.each(['', '{"keys":[]}', '{"keys":[{"kty":"OKP","crv":"Ed25519","kid":"a","x":"short"}]}'])(
  'a key set with no usable key is refused (%#)',
  (text) => expect(() => readKeys(text)).toThrow('JSON Web Key Set'),
);

test('a signature respelled with S plus the group order is rejected, though tweetnacl takes it', () => {
  const { publicKey, secretKey } = nacl.sign.keyPair.fromSeed(new Uint8Array(32));
  const message = Uint8Array.of(1);
  const signature = nacl.sign.detached(message, secretKey);
  const s = BigInt(`0x${Buffer.from(signature.slice(32)).reverse().toString('hex')}`);
  const larger = s + 2n ** 252n + 27742317777372353535851937790883648493n;
  const respelled = Uint8Array.from(signature);
  respelled.set(Buffer.from(larger.toString(16).padStart(64, '0'), 'hex').reverse(), 32);
  expect(nacl.sign.detached.verify(message, respelled, publicKey)).toBe(true);
  expect(verifyEd25519(message, respelled, publicKey)).toBe(false);
  expect(verifyEd25519(message, signature, publicKey)).toBe(true);
});

describe('events that are truly logged, and still do not add up', () => {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-keys-'));
  createKeyring(folder);
  const keys = new Keyring(folder, []);
  afterAll(() => rmSync(folder, { recursive: true }));

  const line = { sku: 'PEN', title: 'Pen', category: 'office', quantity: 2, unitPricePaise: 500 };
  const cartOf = (quantity) =>
    makeCart('shop', { lines: [{ ...line, quantity }] }, { id: 'adr', digest: 'd' });
  const [cart, smaller] = [cartOf(2), cartOf(1)];

  function failedCheck({
    approved = cart,
    approver = 'per_a',
    grant = {},
    signed = cart,
    edit = (all) => all,
  }) {
    const expiresAt = new Date(Date.now() + 60_000);
    const owner = { agentId: 'agt_a', revision: 1 };
    const limits = { limitPaise: 1_000, maxPerPurchasePaise: null, expiresAt };
    const envelope = signEnvelope(
      { id: 'env', merchantId: 'shop', ...owner, ...limits, ...grant },
      'per_a',
      keys,
    );
    const approvals = [{ id: 'apr', personId: approver, cartHash: cartHash(approved) }];
    const authority = { approvals, envelope: { id: 'env', revision: 1, digest: sha256Hex(envelope) } };
    const terms = { jti: 'man', purchaseId: 'pur', cart: signed, policyVersion: 1, authority, ...owner };
    const mandate = signMandate(terms, new Date(), expiresAt, keys);
    const held = { revision: 1, amountPaise: 1_000, envelopeId: 'env', cartHash: cartHash(cart) };
    const story = [
      ['cart.priced', { revision: 0, cartHash: cartHash(approved), cart: approved }],
      ['cart.priced', { ...held, cart }],
      ['approval.granted', { approvalId: 'apr', cartHash: cartHash(approved) }],
      ['policy.evaluated', { ...held, verdict: 'allow', policyVersion: 1 }],
      ['hold.placed', { ...held, authority }],
      ['not.invented_yet', { anything: true }],
      ['mandate.signed', { revision: 1, jti: 'man', mandate }],
      ['mandate.consumed', { jti: 'man' }],
      ['order.created', held],
      ['hold.captured', held],
    ];
    const at = new Date().toISOString();
    const events = edit(story).map(([type, data]) => ({ type, data, at, actor: approver, agentId: 'agt_a' }));
    const steps = Object.entries(checks).map(([name, check]) => [name, name, check]);
    const receipt = { purchaseId: 'pur', events, proofs: [], approvals, envelope, mandate };
    return steps
      .filter((step) => runChecklist([step], { receipt, keys })[0].outcome === 'failed')
      .map(([name]) => name);
  }
  const without = (unwanted) => (story) => story.filter(([type]) => type !== unwanted);

  test('an honest story passes, unknown events and all', () => expect(failedCheck({})).toEqual([]));

  test.each([
    ['no verdict', { edit: without('policy.evaluated') }, 'checkPolicy'],
    ['no approval', { edit: without('approval.granted') }, 'checkApprovals'],
    ['an approval of another cart', { approved: smaller }, 'checkApprovals'],
    ["the agent's own approval", { approver: 'agt_a' }, 'checkApprovals'],
    ['an envelope too small', { grant: { limitPaise: 999 } }, 'checkEnvelope'],
    ["another agent's envelope", { grant: { agentId: 'agt_b' } }, 'checkEnvelope'],
    ['an expired envelope', { grant: { expiresAt: new Date(0) } }, 'checkEnvelope'],
    ['a mandate for another cart', { signed: smaller }, 'checkReceiptMandate'],
    ['an order with no mandate used', { edit: without('mandate.consumed') }, 'checkMoney'],
    ['a second capture', { edit: (story) => [...story, story.at(-1)] }, 'checkMoney'],
  ])('%s fails', (_name, story, check) => expect(failedCheck(story)).toContain(check));
});
