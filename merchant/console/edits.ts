// A form that edits a record carries what each box showed. So only what was typed is saved, and never over a newer value.
import type { z } from 'zod';
import { html, type Html } from '../../domain/basics/html';
import { type Mistakes, readForm } from './forms';
import type { Visit } from './visit';

/** A record as its form's boxes show it. */
export type Boxes = Record<string, string>;

export function shownInputs(boxes: Boxes): Html {
  return html`${Object.entries(boxes).map(
    ([name, text]) => html`<input type="hidden" name="shown.${name}" value="${text}" />`,
  )}`;
}

/** The record as it is `now`, which the caller has locked, with what the merchant changed. */
export function readEdit<T>(
  visit: Visit,
  schema: z.ZodType<T>,
  now: Boxes,
): { values: T; edited: string[] } | Mistakes {
  const body = (visit.request.body ?? {}) as Record<string, unknown>;
  const typed: Mistakes['typed'] = { ...now };
  const conflicts: Mistakes['errors'] = {};
  for (const [name, current] of Object.entries(now)) {
    const shown = body[`shown.${name}`];
    // A browser leaves out a box that is not ticked.
    const text = body[name] ?? (shown === undefined ? undefined : '');
    if (text === undefined || text === shown) continue;
    typed[name] = text;
    if (shown !== undefined && shown !== current && text !== current)
      conflicts[name] =
        `This has changed meanwhile: it is now ${current || 'empty'}. Check yours, and save it again.`;
  }
  const form = readForm(visit, schema, typed);
  if (Object.keys(conflicts).length > 0) {
    visit.response.status(409);
    return { typed, errors: { ...('errors' in form && form.errors), ...conflicts } };
  }
  return 'errors' in form
    ? form
    : { ...form, edited: Object.keys(now).filter((name) => typed[name] !== now[name]) };
}
