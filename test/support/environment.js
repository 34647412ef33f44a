// Jest gives each test file a new global scope. This module is loaded once for each worker, outside of those.
const { TestEnvironment } = require('jest-environment-node');

const betweenFiles = {};

/** Libraries that take long to load, and run slowly inside Jest's scope. Each worker loads them once, here. */
const SHARED = [
  'playwright-core',
  '@temporalio/client',
  '@temporalio/worker',
  'pg',
  'kysely',
  'zod',
  'fast-check',
  'csv-parse',
  '@modelcontextprotocol/sdk/client/index.js',
  '@modelcontextprotocol/sdk/client/stdio.js',
  '@modelcontextprotocol/sdk/client/streamableHttp.js',
];

process.once('exit', () => {
  for (const child of betweenFiles.processes?.children.values() ?? []) child.kill('SIGKILL');
});

module.exports = class extends TestEnvironment {
  constructor(...parameters) {
    super(...parameters);
    this.global.betweenFiles = betweenFiles;
    this.global.sharedLibraries = SHARED.map((name) => [name, () => require(name)]);
  }
};
