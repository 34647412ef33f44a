// Run by npm before it packs this checkout or installs it from a git URL: the build, and the types of what it exports.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { whenChanged } from './stamps.mjs';

await import('./setup.mjs');
await whenChanged('dist/.stamps/types', ['client', 'domain'], () => {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', 'client/tsconfig.package.json'], {
    stdio: ['ignore', process.stderr, process.stderr],
  });
});
