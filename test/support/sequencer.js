const Sequencer = require('@jest/test-sequencer').default;

const FOLDERS = ['browser', 'stack'];
const rankOf = ({ path }) => [...FOLDERS, ''].findIndex((folder) => path.includes(`/test/${folder}`));

/** Slow files first, so that the run does not end with one of them running alone. */
module.exports = class extends Sequencer {
  async sort(tests) {
    return (await super.sort(tests)).sort((a, b) => rankOf(a) - rankOf(b));
  }
};
