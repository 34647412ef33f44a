module.exports = {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  // These are slow, and have scripts of their own: `test:browser` and `test:operations`.
  testPathIgnorePatterns: ['<rootDir>/test/browser/', '<rootDir>/test/operations/'],
  testEnvironment: '<rootDir>/test/support/environment.js',
  testSequencer: '<rootDir>/test/support/sequencer.js',
  setupFiles: ['<rootDir>/test/support/share-libraries.js'],
  transform: { '\\.ts$': '@swc/jest' },
  testEnvironmentOptions: { globalsCleanup: 'off' },
  testTimeout: 120_000,
  // One more than two cores need, because tests spend part of their time waiting.
  maxWorkers: 3,
  globalSetup: '<rootDir>/test/support/start-servers.ts',
  globalTeardown: '<rootDir>/test/support/stop-servers.ts',
};
