// What a data folder remembers between starts.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { newSecret } from '../../../domain/basics/secrets';
import { readJsonFile, writePrivateJson } from '../../basics/data-folder';
import { freePort } from './ports';

const stateSchema = z.object({
  version: z.literal(1),
  /** Tells this stack from others that share an outside Postgres or Temporal. */
  id: z.string(),
  secrets: z.record(z.string(), z.string()),
  ports: z.record(z.string(), z.int()),
  ownerToken: z.string().optional(),
  /** Whether it has ever run with keys that are not the simulator's. */
  usedRazorpay: z.boolean().optional(),
  /** Present once the demo data is loaded. */
  demo: z.object({ agentToken: z.string() }).optional(),
});
type Remembered = z.infer<typeof stateSchema>;

export class StackState {
  readonly values: Remembered;
  private readonly file: string;

  constructor(dataDir: string) {
    this.file = join(dataDir, 'stack.json');
    this.values = readJsonFile(this.file, stateSchema) ?? {
      version: 1,
      id: randomBytes(4).toString('hex'),
      secrets: {},
      ports: {},
    };
  }

  /** Made on first use, and the same ever after. */
  secret(name: string): string {
    const secret = this.values.secrets[name] ?? newSecret('cs');
    if (!this.values.secrets[name]) this.remember({ secrets: { ...this.values.secrets, [name]: secret } });
    return secret;
  }

  /** The port it had last time if that is free, so that links keep working. */
  async port(name: string, preferred?: number): Promise<number> {
    const port = await freePort(this.values.ports[name] ?? preferred);
    this.remember({ ports: { ...this.values.ports, [name]: port } });
    return port;
  }

  remember(change: Partial<Remembered>): void {
    writePrivateJson(this.file, Object.assign(this.values, change));
  }
}
