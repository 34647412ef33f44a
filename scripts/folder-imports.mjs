// The ESLint rule that keeps each folder to the imports listed in docs/architecture.md.
import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * `paths` may be imported, `types` as types only. `packages`, where given, lists every package allowed.
 * @type {Record<string, { paths: string[], types?: string[], packages?: string[] }>}
 */
const ALLOWED = {
  domain: {
    paths: [],
    packages: [
      'zod',
      'canonicalize',
      'croner',
      'ulid',
      'tweetnacl',
      '@noble/hashes',
      '@scure/base',
      'porter2',
      'fastest-levenshtein',
    ],
  },
  db: { paths: ['domain'] },
  gateways: { paths: ['domain'] },
  workflows: {
    paths: ['domain/states', 'domain/orchestration'],
    types: ['domain', 'activities'],
    packages: ['@temporalio/workflow', '@temporalio/common'],
  },
  activities: { paths: ['domain', 'db', 'gateways', 'agent'] },
  worker: { paths: ['domain', 'db', 'gateways', 'agent', 'activities', 'workflows'] },
  api: { paths: ['domain', 'db', 'gateways', 'agent', 'workflows/definitions'] },
  agent: { paths: ['domain'] },
  merchant: { paths: ['domain'] },
  simulator: { paths: [] },
  dashboard: { paths: ['domain'] },
  client: { paths: ['domain'] },
  cli: {
    paths: [
      'domain',
      'client',
      'api/main',
      'api/installation',
      'worker/main',
      'merchant/main',
      'merchant/import/read-catalog',
      'simulator/main',
    ],
  },
};

const RAZORPAY_WRITER = 'gateways/razorpay/writer';
const RAZORPAY_WRITING_MODULE = 'activities/razorpay';

/** @type {(path: string, prefix: string) => boolean} */
const isWithin = (path, prefix) => path === prefix || path.startsWith(`${prefix}/`);

/**
 * @param {string} file relative to the root
 * @param {string} source
 * @param {boolean} typeOnly
 * @returns {boolean}
 */
function mayImport(file, source, typeOnly) {
  const folder = file.split('/')[0] ?? '';
  const allowed = ALLOWED[folder];
  if (!allowed) return true;
  if (!source.startsWith('.')) return allowed.packages?.some((name) => isWithin(source, name)) ?? true;
  const target = fromRoot(resolve(ROOT, dirname(file), source.replace(/\.js$/, '')));
  if (target === RAZORPAY_WRITER) return isWithin(file, RAZORPAY_WRITING_MODULE);
  const prefixes = [folder, ...allowed.paths, ...(typeOnly ? (allowed.types ?? []) : [])];
  return prefixes.some((prefix) => isWithin(target, prefix));
}

/** @type {(path: string) => string} */
const fromRoot = (path) => relative(ROOT, path).split(sep).join('/');

/** @type {import('eslint').Rule.RuleModule} */
export const folderImports = {
  create(context) {
    const file = fromRoot(context.filename);
    /** @param {import('eslint').Rule.Node & { source?: object | null, importKind?: string }} node */
    const check = (node) => {
      const source = node.source && 'value' in node.source ? node.source.value : undefined;
      if (typeof source === 'string' && !mayImport(file, source, node.importKind === 'type')) {
        context.report({ node, message: `${file} may not import ${source}; see docs/architecture.md.` });
      }
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
