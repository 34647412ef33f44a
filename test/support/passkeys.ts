import { isoCBOR } from '@simplewebauthn/server/helpers';
import { createHash } from 'node:crypto';
import { SoftKey } from '../../domain/authority/passkeys/soft-key';
import { runCli } from './cli';
import type { Http } from './http';
import type { Stack } from './stack';

const bytes = (text) => new Uint8Array(Buffer.from(text, 'base64url'));
const text = (value) => Buffer.from(value).toString('base64url');

/** A person with a software authenticator, who does what the dashboard does. */
export class Holder {
  id;
  code;

  constructor(
    readonly http: Http,
    readonly key: SoftKey,
  ) {}

  async proofFor(path, body) {
    const { body: refusal } = await this.http.send('POST', path, body);
    expect(refusal).toMatchObject({ status: 403, code: 'passkey_required' });
    const { statement, assertion } = this.key.sign(refusal.toSign.statement);
    return { ...assertion, at: statement.at };
  }

  async send(path, body = {}) {
    return this.http.send('POST', path, { ...body, passkey: await this.proofFor(path, body) });
  }

  async post(path, body = {}) {
    return this.http.post(path, { ...body, passkey: await this.proofFor(path, body) });
  }

  approve({ id, cart }) {
    return this.post(`/v1/purchases/${id}/approval`, { approve: true, cartHash: cart.hash });
  }

  async vouchFor(holder: Holder, power = 'approve') {
    await this.post(`/v1/passkeys/${holder.id}/vouch`, { code: holder.code, power });
    return holder;
  }
}

export async function enrol(http: Http) {
  const { origin } = await http.get('/v1/passkeys');
  const { options } = await http.post('/v1/passkeys/options');
  const key = new SoftKey(Buffer.from(options.user.id, 'base64url').toString(), origin);
  const [id, point] = [bytes(key.passkey.id), bytes(key.passkey.publicKey)];
  // prettier-ignore
  const cose = new Map<number, unknown>([[1, 2], [3, -7], [-1, 1], [-2, point.slice(1, 33)], [-3, point.slice(33)]]);
  const authData = new Uint8Array([
    ...createHash('sha256').update(options.rp.id).digest(),
    0x45,
    ...new Uint8Array(4 + 16 + 1),
    id.length,
    ...id,
    ...isoCBOR.encode(cose),
  ]);
  const made = await http.post('/v1/passkeys', {
    label: 'Phone',
    id: key.passkey.id,
    clientDataJSON: text(JSON.stringify({ type: 'webauthn.create', challenge: options.challenge, origin })),
    attestationObject: text(
      isoCBOR.encode(new Map(Object.entries({ fmt: 'none', attStmt: new Map(), authData }))),
    ),
  });
  return Object.assign(new Holder(http, key), made);
}

export function pin({ environment: { DATABASE_URL, COUNTERSIGN_DATA_DIR } }: Stack, code) {
  return runCli(['keys', 'pin', code], { DATABASE_URL, COUNTERSIGN_DATA_DIR });
}
