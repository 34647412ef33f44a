// Installs and builds whatever is out of date. It runs before any dependency exists, so it is plain Node.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { whenChanged } from './stamps.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

await whenChanged('node_modules/.countersign-installed', ['package-lock.json'], () => {
  // npm runs this at the end of an install of its own.
  if (['ci', 'install'].includes(process.env.npm_command ?? '') && existsSync('node_modules/@swc/core'))
    return;
  console.error('Installing dependencies…');
  execFileSync('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], {
    stdio: ['ignore', process.stderr, process.stderr],
  });
});

const { build } = await import('./build.mjs');
await build();
