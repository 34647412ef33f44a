import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { filesUnder, whenChanged } from './stamps.mjs';

const SERVER_FOLDERS = [
  'activities',
  'agent',
  'api',
  'cli',
  'client',
  'db',
  'domain',
  'gateways',
  'merchant',
  'simulator',
  'worker',
  'workflows',
];

/** @returns {Promise<void>} */
export async function build() {
  for (const folder of SERVER_FOLDERS) {
    await whenChanged(`dist/.stamps/${folder}`, [folder, '.swcrc'], () => compile(folder));
  }
  await whenChanged('dist/.stamps/bundle', ['workflows', 'domain', 'package-lock.json'], bundleWorkflows);
  await whenChanged('dist/.stamps/dashboard', ['dashboard', 'domain', 'package-lock.json'], bundleDashboard);
}

/**
 * Strips types without checking them (`npm run typecheck` does that), and copies every other file.
 * @param {string} folder
 * @returns {Promise<void>}
 */
async function compile(folder) {
  const { transformFile } = await import('@swc/core');
  rmSync(join('dist', folder), { recursive: true, force: true });
  await Promise.all(
    filesUnder([folder]).map(async (file) => {
      const target = join('dist', file.replace(/\.ts$/, '.js'));
      mkdirSync(dirname(target), { recursive: true });
      if (file.endsWith('.ts'))
        writeFileSync(target, (await transformFile(file, { sourceMaps: false })).code);
      else copyFileSync(file, target);
    }),
  );
}

/**
 * Bundling takes seconds, so it happens here and not each time a worker starts.
 * @returns {Promise<void>}
 */
async function bundleWorkflows() {
  console.error('Bundling workflows…');
  const { bundleWorkflowCode, DefaultLogger } = await import('@temporalio/worker');
  const { code } = await bundleWorkflowCode({
    workflowsPath: resolve('dist/workflows/index.js'),
    preloadModules: ['@temporalio/workflow', '@temporalio/common'],
    logger: new DefaultLogger('ERROR'),
  });
  writeFileSync('dist/workflow-bundle.js', code);
}

/** @returns {Promise<void>} */
async function bundleDashboard() {
  console.error('Building the dashboard…');
  const vite = await import('vite');
  await vite.build({
    configFile: false,
    root: resolve('dashboard'),
    logLevel: 'error',
    // Whatever NODE_ENV says here, browsers get React's production build.
    define: { 'process.env.NODE_ENV': '"production"' },
    oxc: { jsx: { runtime: 'automatic', development: false } },
    build: {
      outDir: resolve('dist/dashboard'),
      emptyOutDir: true,
      // The content security policy allows no data: URL.
      assetsInlineLimit: 0,
      reportCompressedSize: false,
    },
  });
}
