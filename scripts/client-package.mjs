// The client's types, and `countersign-client`: a package of the client and the verifiers, without the server.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

const require = createRequire(import.meta.url);
const FOLDER = 'dist/client-package';

/** @returns {Promise<void>} */
export async function writeTypes() {
  rmSync('dist/types', { recursive: true, force: true });
  execFileSync(
    process.execPath,
    [require.resolve('typescript/bin/tsc'), '-p', 'client/tsconfig.package.json'],
    {
      stdio: ['ignore', process.stderr, process.stderr],
    },
  );
  const { default: generate, astToString } = await import('openapi-typescript');
  const { openApiDocument } = require(resolve('dist/api/openapi.js'));
  const { ROUTES } = require(resolve('dist/api/routes.js'));
  // A field that has a default may be left out of a request.
  const types = await generate(JSON.stringify(openApiDocument(ROUTES)), { defaultNonNullable: false });
  writeFileSync('dist/types/client/openapi.d.ts', astToString(types));
}

/** @returns {Promise<void>} */
export async function writeClientPackage() {
  const { version, license, engines, dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  /** @type {Record<string, string>} */
  const needed = {};
  /** @param {string} specifier */
  const external = (specifier) => {
    const name = Object.keys(dependencies).find((known) => `${specifier}/`.startsWith(`${known}/`));
    if (name) needed[name] = dependencies[name];
    return name !== undefined;
  };
  const vite = await import('vite');
  await vite.build({
    configFile: false,
    logLevel: 'error',
    build: {
      outDir: FOLDER,
      minify: false,
      lib: {
        entry: 'client/index.ts',
        formats: ['es', 'cjs'],
        fileName: (format) => (format === 'es' ? 'index.mjs' : 'index.cjs'),
      },
      rolldownOptions: { external },
    },
  });
  cpSync('dist/types', `${FOLDER}/types`, { recursive: true });
  cpSync('docs/client.md', `${FOLDER}/README.md`);
  cpSync('LICENSE', `${FOLDER}/LICENSE`);
  const manifest = {
    name: 'countersign-client',
    description: "Countersign's typed client, and its receipt and webhook verifiers.",
    version,
    license,
    engines,
    exports: { types: './types/client/index.d.ts', import: './index.mjs', require: './index.cjs' },
    dependencies: needed,
  };
  writeFileSync(`${FOLDER}/package.json`, JSON.stringify(manifest, null, 2));
}
