// Keeps a stack's processes running, and keeps a record of them so that the next start can clear what a crash left.
import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { SetupError } from '../../../domain/basics/settings';
import { readJsonFile, writePrivateJson } from '../../basics/data-folder';
import { rotateLogs } from './logs';
import { startTimeOf } from './process-identity';

const READY_WITHIN_MS = 120_000;
const STOP_WITHIN_MS = 25_000;
const RESTART_AFTER_MS = 1_000;
const ROTATE_EVERY_MS = 60_000;

const recordSchema = z.object({
  name: z.string(),
  pid: z.int(),
  startTime: z.string(),
  stopSignal: z.enum(['SIGTERM', 'SIGINT']),
});
const recordsSchema = z.object({
  version: z.literal(1),
  launcher: recordSchema,
  children: z.array(recordSchema),
});
type ProcessRecord = z.infer<typeof recordSchema>;

export interface Program {
  name: string;
  command: string;
  args: string[];
  options?: SpawnOptions;
  /** What it gets as file descriptor 3. */
  descriptor?: number | 'ipc';
  stopSignal?: ProcessRecord['stopSignal'];
  beforeStart?: () => void;
  /** Polled until true. Without it, the program is ready when it sends a message. */
  isReady?: () => Promise<boolean>;
}

export class Supervisor {
  private readonly children = new Map<string, ProcessRecord>();
  private stopping = false;
  private rotation: NodeJS.Timeout | undefined;

  private constructor(private readonly dataDir: string) {}

  static isRunning(dataDir: string): boolean {
    const records = readJsonFile(new Supervisor(dataDir).recordFile, recordsSchema);
    return records !== undefined && isAlive(records.launcher);
  }

  /** Takes charge of a data folder, after stopping whatever an earlier launcher left running there. */
  static async claim(dataDir: string): Promise<Supervisor> {
    mkdirSync(join(dataDir, 'logs'), { recursive: true, mode: 0o700 });
    const supervisor = new Supervisor(dataDir);
    const earlier = readJsonFile(supervisor.recordFile, recordsSchema);
    if (earlier && isAlive(earlier.launcher)) {
      throw new SetupError(
        `Countersign is already running from ${dataDir}, as process ${earlier.launcher.pid}.`,
      );
    }
    for (const child of earlier?.children ?? []) supervisor.children.set(child.name, child);
    supervisor.save();
    await supervisor.stopChildren();
    supervisor.rotation = setInterval(() => rotateLogs(join(dataDir, 'logs')), ROTATE_EVERY_MS).unref();
    return supervisor;
  }

  /** Resolves once the program is ready. From then on it is restarted whenever it exits. */
  async start(program: Program): Promise<void> {
    const child = this.spawn(program);
    let hasSpoken = false;
    let spawnError: Error | undefined;
    child.once('message', () => (hasSpoken = true)).once('error', (error) => (spawnError = error));

    const deadline = Date.now() + READY_WITHIN_MS;
    while (!(hasSpoken || (await program.isReady?.()))) {
      if (spawnError || child.exitCode !== null || child.signalCode !== null || Date.now() > deadline) {
        throw new SetupError(
          `The ${program.name} did not start. ${spawnError?.message ?? this.logTail(program.name)}`,
        );
      }
      await sleep(50);
    }
    this.restartOnExit(program, child);
  }

  async stop(): Promise<void> {
    this.stopping = true;
    clearInterval(this.rotation);
    await this.stopChildren();
    rmSync(this.recordFile, { force: true });
  }

  private spawn({
    name,
    command,
    args,
    options,
    descriptor,
    stopSignal = 'SIGTERM',
    beforeStart,
  }: Program): ChildProcess {
    if (this.stopping) throw new SetupError('Start-up was interrupted.');
    beforeStart?.();
    const log = openSync(this.logFile(name), 'a', 0o600);
    // Detached, so that Ctrl-C reaches only the launcher, which then stops everything in order.
    const child = spawn(command, args, {
      ...options,
      detached: true,
      stdio: ['ignore', log, log, descriptor ?? 'ignore'],
    });
    closeSync(log);
    const startTime = child.pid && startTimeOf(child.pid);
    if (child.pid && startTime) this.children.set(name, { name, pid: child.pid, startTime, stopSignal });
    this.save();
    return child;
  }

  private restartOnExit(program: Program, child: ChildProcess): void {
    child.once('exit', (code, signal) => {
      if (this.stopping) return;
      console.error(
        `The ${program.name} stopped (${signal ?? `exit ${code}`}) and is being restarted. See ${this.logFile(program.name)}`,
      );
      setTimeout(() => this.stopping || this.restartOnExit(program, this.spawn(program)), RESTART_AFTER_MS);
    });
  }

  /** Last started, first stopped: a worker drains while its servers are still there. */
  private async stopChildren(): Promise<void> {
    for (const child of [...this.children.values()].reverse()) {
      await signalAndWait(child, child.stopSignal);
      await signalAndWait(child, 'SIGKILL');
      this.children.delete(child.name);
    }
  }

  private save(): void {
    const launcher = {
      name: 'launcher',
      pid: process.pid,
      startTime: startTimeOf(process.pid),
      stopSignal: 'SIGINT',
    };
    writePrivateJson(this.recordFile, { version: 1, launcher, children: [...this.children.values()] });
  }

  private get recordFile(): string {
    return join(this.dataDir, 'processes.json');
  }

  private logFile(name: string): string {
    return join(this.dataDir, 'logs', `${name}.log`);
  }

  private logTail(name: string): string {
    const lines = readFileSync(this.logFile(name), 'utf8').trimEnd().split('\n');
    return [`${this.logFile(name)} ends:`, ...lines.slice(-12)].join('\n');
  }
}

function isAlive({ pid, startTime }: ProcessRecord): boolean {
  return startTimeOf(pid) === startTime;
}

async function signalAndWait(child: ProcessRecord, signal: NodeJS.Signals): Promise<void> {
  try {
    if (isAlive(child)) process.kill(child.pid, signal);
  } catch {
    return;
  }
  for (const deadline = Date.now() + STOP_WITHIN_MS; isAlive(child) && Date.now() < deadline;)
    await sleep(25);
}
