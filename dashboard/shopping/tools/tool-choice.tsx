import type { ReactNode } from 'react';
import type { ToolSummary } from '../../../domain/shopping/firewall';
import { CheckboxField } from '../../basics/components';

interface Props {
  tools: ToolSummary[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function ToolChoice({ tools, chosen, onChange }: Props): ReactNode {
  return (
    <div className="fields" role="group" aria-label="Tools">
      {tools.map(({ name, title }) => (
        <CheckboxField
          key={name}
          label={name}
          hint={title}
          value={chosen.includes(name)}
          onChange={(isChosen) =>
            onChange(isChosen ? [...chosen, name] : chosen.filter((other) => other !== name))
          }
        />
      ))}
    </div>
  );
}
