// Jest gives each test file a new global scope. This module is loaded once for each worker, outside of those.
const { TestEnvironment } = require('jest-environment-node');

const betweenFiles = {};

process.once('exit', () => {
  for (const child of betweenFiles.processes?.children.values() ?? []) child.kill('SIGKILL');
});

module.exports = class extends TestEnvironment {
  async setup() {
    await super.setup();
    this.global.betweenFiles = betweenFiles;
  }
};
