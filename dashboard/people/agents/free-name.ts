import { invalidField } from '../../../domain/basics/refusal';
import { useAgents } from '../../basics/api/directory';
import { useAsOpened } from '../../basics/api/hooks';

/** Programs may give two agents one name. A person who did so could not tell them apart. */
export function useRequireFreeName(ownId?: string): (name: string) => void {
  // As opened, or a retry after a lost reply would trip over the agent that it made.
  const others = useAsOpened(useAgents().options).filter(({ value }) => value !== ownId);
  return (name) => {
    if (others.some(({ label }) => label.toLowerCase() === name.trim().toLowerCase()))
      throw invalidField('name', 'is taken by another agent');
  };
}
