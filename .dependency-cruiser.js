// The layers and features that docs/architecture.md describes. `npm run lint` holds the code to them.
const FEATURES =
  'basics|purchases|requisitions|authority|merchants|payments|orders|shopping|recurring|people|audit|notices|preflight|operations';

/** What each top-level folder may import of ours, beside itself. */
const LAYERS = {
  domain: [],
  db: ['domain/'],
  gateways: ['domain/'],
  agent: ['domain/'],
  workflows: ['domain/', 'activities/'],
  activities: ['domain/', 'db/', 'gateways/', 'agent/'],
  worker: ['domain/', 'db/', 'gateways/', 'agent/', 'activities/', 'workflows/'],
  api: ['domain/', 'db/', 'gateways/', 'agent/', 'workflows/basics/definitions'],
  merchant: ['domain/', 'db/basics/(postgres|prepared)'],
  simulator: [],
  client: ['domain/'],
  dashboard: ['domain/', 'client/'],
  cli: [
    'domain/',
    'client/',
    '(api|worker|merchant|simulator)/main',
    'api/installation',
    'merchant/import/read-catalog',
  ],
};

const PURE_PACKAGES =
  'zod|canonicalize|croner|ulid|tweetnacl|@noble/hashes|@noble/curves|@scure/base|porter2|fastest-levenshtein';
const OURS = `^(${Object.keys(LAYERS).join('|')})/`;

const rule = (name, from, to, more) => ({ name, severity: 'error', from, to, ...more });

module.exports = {
  forbidden: [
    ...Object.entries(LAYERS).map(([layer, below]) =>
      rule(
        `layer-${layer}`,
        { path: `^${layer}/` },
        { path: OURS, pathNot: [`${layer}/`, ...below].map((path) => `^${path}`) },
      ),
    ),
    rule('source-needs-no-test', { path: OURS }, { path: '^(test|scripts)/' }),
    rule(
      'domain-is-pure',
      { path: '^domain/' },
      { pathNot: ['^domain/', `node_modules/(${PURE_PACKAGES})/`] },
    ),
    rule(
      'workflows-are-deterministic',
      { path: '^workflows/' },
      {
        dependencyTypesNot: ['type-only'],
        pathNot: [
          '^workflows/',
          '^domain/(purchases|requisitions)/(states|orchestration)',
          'node_modules/@temporalio/(workflow|common)/',
        ],
      },
    ),
    rule(
      'one-module-writes-to-razorpay',
      { path: OURS, pathNot: '^activities/payments/(checkout|blocks)/' },
      { path: '^gateways/razorpay/writer' },
    ),
    rule(
      'one-module-writes-payouts',
      { path: OURS, pathNot: '^activities/payments/payouts/' },
      { path: '^gateways/razorpay/payout-writer' },
    ),
    rule(
      'folders-are-features',
      { path: OURS },
      {
        path: `^(domain|db|activities|api|cli|dashboard|workflows)/(?!(${FEATURES}|migrations|shell)/)[^/]+/`,
      },
    ),
    rule(
      'roots-only-wire',
      { path: '^(domain|db|activities|api|cli|dashboard|workflows)/[^/]+/' },
      { path: '^$1/[^/]+$' },
    ),
    rule(
      'no-cycle-between-files',
      { path: OURS },
      { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    ),
    rule('no-cycle-between-folders', { path: OURS }, { circular: true }, { scope: 'folder' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^(dist|\\.countersign|test/.*\\.json)' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['require', 'import', 'node', 'default'],
    },
  },
};
