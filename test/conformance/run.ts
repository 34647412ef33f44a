// npm run conformance -- DIR [SUITE...]: checks the product against outside data, one line a suite.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Each suite is named after the folder of DIR that it reads, and resolves to `{ summary, misses, passed }`. */
const SUITES = {
  catalogs: async (folder) => (await import('./catalogs')).checkCatalogs(folder),
  protocols: async (folder) => (await import('./protocols')).checkProtocols(folder),
  relevance: async (folder) => (await import('./relevance')).checkRelevance(folder),
  requests: async (folder) => (await import('./requests')).checkRequests(folder),
  vectors: async (folder) => (await import('./vectors')).checkVectors(folder),
};

async function main([directory, ...chosen]) {
  const unknown = chosen.filter((name) => !(name in SUITES));
  if (!directory || !existsSync(directory) || unknown.length > 0) {
    console.error(`usage: npm run conformance -- DIR [${Object.keys(SUITES).join(' | ')}]...`);
    return false;
  }
  const names = Object.keys(SUITES).filter((name) =>
    chosen.length > 0 ? chosen.includes(name) : existsSync(join(directory, name)),
  );
  if (names.length === 0)
    console.error(`${directory} has none of the folders ${Object.keys(SUITES).join(', ')}.`);

  let allPassed = names.length > 0;
  for (const name of names) {
    const { summary, misses, passed } = await SUITES[name](resolve(directory, name)).catch((error) => ({
      summary: 'did not run',
      misses: [error.stack],
      passed: false,
    }));
    console.log(`${passed ? 'ok  ' : 'FAIL'} ${name}: ${summary}`);
    for (const miss of misses) console.log(`       ${miss}`);
    allPassed &&= passed;
  }
  return allPassed;
}

main(process.argv.slice(2))
  .finally(() => globalThis.stopServers?.())
  .then((passed) => process.exit(passed ? 0 : 1));
