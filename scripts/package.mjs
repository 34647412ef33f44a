// Run by npm before it packs this checkout or installs it from a git URL: the build, and the client's types and package.
import { writeClientPackage, writeTypes } from './client-package.mjs';
import { whenChanged } from './stamps.mjs';

await import('./setup.mjs');
const INPUTS = ['api', 'client', 'domain', 'docs/client.md', 'scripts/client-package.mjs', 'package.json'];
await whenChanged('dist/.stamps/types', INPUTS, async () => {
  await writeTypes();
  await writeClientPackage();
});
