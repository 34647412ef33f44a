import { invalidField } from '../../domain/basics/refusal';
import type { ApiContext } from '../basics/context';

/** Says at once what the worker would refuse. A host's name is judged again on each connection. */
export function requirePublicUrl({ outbound }: ApiContext, field: string, url: string): void {
  const flaw = outbound.flawOf(url);
  if (flaw) throw invalidField(field, flaw);
}
