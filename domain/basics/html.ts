const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** Markup that is safe to send. */
export class Html {
  constructor(readonly text: string) {}
}

type Piece = Html | string | number | null | undefined | false | Piece[];

/** A template in which every value is text, unless it is itself the result of this tag. */
export function html(literals: TemplateStringsArray, ...values: Piece[]): Html {
  return new Html(literals.reduce((markup, literal, index) => markup + render(values[index - 1]) + literal));
}

function render(piece: Piece): string {
  if (piece instanceof Html) return piece.text;
  if (Array.isArray(piece)) return piece.map(render).join('');
  if (piece === null || piece === undefined || piece === false) return '';
  return String(piece).replace(/[&<>"']/g, (character) => ESCAPES[character] ?? '');
}
