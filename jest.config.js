module.exports = {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  // These start installations and kill processes, and `npm run test:operations` runs them.
  testPathIgnorePatterns: ['<rootDir>/test/operations/'],
  testEnvironment: '<rootDir>/test/support/environment.js',
  testSequencer: '<rootDir>/test/support/sequencer.js',
  setupFiles: ['<rootDir>/test/support/share-libraries.js'],
  transform: { '\\.ts$': '@swc/jest' },
  testTimeout: 120_000,
  // One more than two cores need, because tests spend part of their time waiting.
  maxWorkers: 3,
  globalSetup: '<rootDir>/test/support/start-servers.ts',
  globalTeardown: '<rootDir>/test/support/stop-servers.ts',
};
