import { readdirSync } from 'node:fs';

/** Each has a folder here, which `npm run release:record` made and which is never edited. */
export const RELEASES = readdirSync(__dirname).filter((name) => /^\d+$/.test(name));
