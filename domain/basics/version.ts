import { hashJson } from './canonical';

/**
 * The entity tag of something as the API returns it, alone or in a list. Give a `version` field to whatever also
 * shows figures that change by themselves, or they would count as edits.
 */
export function versionOf(read: object): string {
  return `"${'version' in read ? String(read.version) : hashJson(read)}"`;
}
