import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BIN, CLEAN_ENVIRONMENT, runCli, tryCli } from './cli';
import { Http } from './http';

/** `countersign up` as a user runs it, with a Postgres and a Temporal of its own. */
export class Launched {
  /** Closed to other users, and with a space in its name, as a home folder may be. */
  private readonly parent = mkdtempSync(join(tmpdir(), 'countersign home '));
  readonly dataDir = join(this.parent, 'data');
  local;
  output = '';
  url;
  owner: Http;
  anonymous: Http;
  simulator: Http;
  private child;

  constructor(private readonly bin = BIN) {}

  async start({ args = [], environment = {} } = {}) {
    const env = { ...CLEAN_ENVIRONMENT, ...environment };
    const child = spawn(
      process.execPath,
      [this.bin, 'up', '--data-dir', this.dataDir, '--port', '0', ...args],
      { env, stdio: ['ignore', 'pipe', 'pipe'] },
    );
    [this.child, this.output] = [child, ''];
    await new Promise<void>((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.on('data', (chunk) => (this.output += chunk).includes('Ctrl-C stops') && resolve());
      }
      child.once('close', () => reject(new Error(`It did not start:\n${this.output}`)));
    });
    this.local = this.read('local.json');
    this.url = this.local.url;
    this.owner = this.as(this.local.ownerToken);
    this.anonymous = this.as(undefined);
    this.simulator = new Http(`${this.local.simulatorUrl}/_sim`);
  }

  /** Resolves to the exit code. */
  async stop(signal = 'SIGINT') {
    if (this.child?.exitCode === null && this.child.signalCode === null) {
      this.child.kill(signal);
      await once(this.child, 'exit');
    }
    return this.child?.exitCode;
  }

  async remove() {
    await this.stop();
    rmSync(this.parent, { recursive: true, force: true });
  }

  /** The processes that the launcher runs, as {name, pid}. */
  children() {
    return this.read('processes.json').children;
  }

  /** The launcher starts it again. */
  kill(name) {
    try {
      process.kill(this.children().find((child) => child.name === name).pid, 'SIGKILL');
    } catch {
      // It is still down from the last time.
    }
  }

  as(token) {
    return new Http(this.url, token);
  }

  cli(args, environment = {}) {
    return runCli([...args, '--data-dir', this.dataDir], environment);
  }

  tryCli(args, environment = {}) {
    return tryCli([...args, '--data-dir', this.dataDir], environment);
  }

  read(file) {
    return JSON.parse(readFileSync(join(this.dataDir, file), 'utf8'));
  }
}
