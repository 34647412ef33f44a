import type { ReactNode } from 'react';

const STAGES = ['Find', 'Choose', 'Limits', 'Approve', 'Order', 'Pay', 'Done'] as const;
export type Stage = (typeof STAGES)[number];

interface Props {
  /** Where it is, or where it stopped. Null once it has passed every stage. */
  stage: Stage | null;
  isMoving: boolean;
  needless: Partial<Record<Stage, boolean>>;
}

export function Stages({ stage, isMoving, needless }: Props): ReactNode {
  const reached = stage ? STAGES.indexOf(stage) : STAGES.length;
  const statusOf = (name: Stage, index: number): string => {
    if (index > reached) return 'ahead';
    if (index === reached) return isMoving ? 'current' : 'stopped';
    return needless[name] ? 'not needed' : 'done';
  };
  return (
    <ol className="stages plain-list" aria-label="Stages">
      {STAGES.map((name, index) => (
        <li key={name} data-status={statusOf(name, index)} title={`${name}: ${statusOf(name, index)}`}>
          {name}
          <span className="visually-hidden">: {statusOf(name, index)}</span>
        </li>
      ))}
    </ol>
  );
}
