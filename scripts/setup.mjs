// Installs and builds whatever is out of date. It runs before any dependency exists, so it is plain Node.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { whenChanged } from './stamps.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

await whenChanged('node_modules/.countersign-installed', ['package-lock.json'], () => {
  console.error('Installing dependencies…');
  execFileSync('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], {
    stdio: ['ignore', process.stderr, process.stderr],
  });
});

const { build } = await import('./build.mjs');
await build();
