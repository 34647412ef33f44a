// Compares two JSON Schemas, as far as zod writes them.
const FLOORS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const CEILINGS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];

export class Comparison {
  /** Each document is where its schemas' references point. */
  constructor(
    private readonly before,
    private readonly after,
  ) {}

  /** What the old schema accepted and the new one may not. */
  input(old, now, at) {
    return this.eachChoice(old, now, (was, is) => [...this.tightenings(was, is, at)]);
  }

  /** The names that the old schema promised and the new one lacks. */
  output(old, now, at) {
    return old ? this.eachChoice(old, now ?? {}, (was, is) => [...this.losses(was, is, at)]) : [];
  }

  /** Some choice of the new schema must answer each of the old one's. */
  private eachChoice(old, now, compare) {
    const offered = choicesOf(now, this.after);
    return choicesOf(old, this.before).flatMap(
      (was) => offered.map((is) => compare(was, is)).sort((a, b) => a.length - b.length)[0],
    );
  }

  private *tightenings(was, is, at) {
    if (is.type && is.type !== was.type && !(is.type === 'number' && was.type === 'integer'))
      yield `${at} has another type`;
    if (is.enum && !was.enum?.every((value) => is.enum.includes(value))) yield `${at} takes fewer values`;
    if (was.type === 'null') return;
    for (const key of FLOORS) if (is[key] > (was[key] ?? -Infinity)) yield `${at} has a higher ${key}`;
    for (const key of CEILINGS) if (is[key] < (was[key] ?? Infinity)) yield `${at} has a lower ${key}`;
    for (const key of ['pattern', 'format'])
      if (is[key] && is[key] !== was[key]) yield `${at} has a new ${key}`;
    if (is.additionalProperties === false && was.additionalProperties !== false)
      yield `${at} refuses unknown fields`;
    for (const name of is.required ?? [])
      if (!was.required?.includes(name)) yield `${at}.${name} is now required`;
    for (const [name, field] of Object.entries(was.properties ?? {}))
      yield* is.properties?.[name]
        ? this.input(field, is.properties[name], `${at}.${name}`)
        : [`${at}.${name} is gone`];
    if (is.items) yield* this.input(was.items ?? {}, is.items, `${at}[]`);
    if (was.additionalProperties?.type && is.additionalProperties?.type)
      yield* this.input(was.additionalProperties, is.additionalProperties, `${at}.*`);
  }

  private *losses(was, is, at) {
    if (was.type === 'null') return;
    if (is.type && was.type && is.type !== was.type) yield `${at} has another type`;
    // An object that lists no fields at all has only stopped describing them.
    if (is.type === 'object' && !is.properties) return;
    for (const [name, field] of Object.entries(was.properties ?? {}))
      yield* is.properties?.[name]
        ? this.output(field, is.properties[name], `${at}.${name}`)
        : [`${at}.${name} is gone`];
    if (was.items) yield* this.output(was.items, is.items, `${at}[]`);
  }
}

/** A schema as a list of plain ones, with references followed. */
function choicesOf(schema, document) {
  const { $ref, anyOf, oneOf, allOf, ...own } = schema;
  if ($ref)
    return choicesOf(
      $ref
        .split('/')
        .slice(1)
        .reduce((part, key) => part[key], document),
      document,
    );
  if (anyOf ?? oneOf) return (anyOf ?? oneOf).flatMap((choice) => choicesOf(choice, document));
  if (allOf) {
    const parts = allOf.map((part) => choicesOf(part, document)[0]);
    const properties = Object.assign({}, ...parts.map((part) => part.properties));
    return [
      Object.assign({}, ...parts, { properties, required: parts.flatMap(({ required = [] }) => required) }),
    ];
  }
  if ('const' in own) own.enum = [own.const];
  return Array.isArray(own.type) ? own.type.map((type) => ({ ...own, type })) : [own];
}
