import { Fragment, type ReactNode, useEffect, useId } from 'react';

interface SectionProps {
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Page({ title, description, actions, children }: SectionProps & { title: string }): ReactNode {
  useEffect(() => {
    document.title = `${title} · Countersign`;
  }, [title]);
  return (
    <div className="page stack">
      <div className="heading">
        <div>
          <h1>{title}</h1>
          {description && <div className="muted">{description}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

export function Card({
  title,
  description,
  actions,
  children,
}: SectionProps & { title?: ReactNode }): ReactNode {
  const titleId = useId();
  return (
    <section className="card stack" aria-labelledby={title ? titleId : undefined}>
      {title && (
        <div className="heading">
          <div>
            <h2 id={titleId}>{title}</h2>
            {description && <div className="muted small">{description}</div>}
          </div>
          {actions && <div className="row">{actions}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

/** Labels and their values. One without a value is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  const given = Object.entries(facts).filter(([, value]) => Boolean(value) || value === 0);
  return (
    <dl className="facts">
      {given.map(([label, value]) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** A headline figure. Put several in a `stats` element. */
export function Stat({
  label,
  value,
  note,
}: {
  label: string;
  value: ReactNode;
  note?: ReactNode;
}): ReactNode {
  return (
    <div className="card stat">
      <p className="muted small">{label}</p>
      <strong>{value}</strong>
      {note && <p className="muted small">{note}</p>}
    </div>
  );
}
