// JSON-LD as a graph of nodes, from a document or from the scripts of a web page.
import { Parser } from 'htmlparser2';
import { unreadable } from '../reading/listing';

export type Node = Record<string, unknown>;

const PREFIX = /^(?:schema:|https?:\/\/schema\.org\/)/;

export const isNode = (value: unknown): value is Node =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const all = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);
/** "https://schema.org/InStock" and "schema:InStock" are both "InStock". */
export const term = (value: unknown): string => textOf(value).replace(/^.*[/:#]/, '');
export const hasType = (node: Node, type: RegExp): boolean =>
  all(node['@type'] ?? node.type).some((name) => type.test(term(name)));

export function textOf(value: unknown): string {
  const [first] = all(value);
  if (isNode(first))
    return textOf(
      first['@value'] ?? first.name ?? first.value ?? first.contentUrl ?? first.url ?? first['@id'],
    );
  return typeof first === 'string' || typeof first === 'number' ? String(first).trim() : '';
}

export function scriptsOf(html: string): string[] {
  const scripts: string[] = [];
  let script: string | null = null;
  new Parser({
    onopentag: (name, { type = '' }) => (script = name === 'script' && /ld\+json/i.test(type) ? '' : null),
    ontext: (text) => script !== null && (script += text),
    onclosetag() {
      if (script) scripts.push(script);
      script = null;
    },
  }).end(html);
  if (scripts.length === 0) throw unreadable('The file is a web page with no JSON-LD script in it.');
  return scripts;
}

/** Page templates leave raw line breaks inside strings, which JSON forbids. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/[\t\n\r]/g, ' '));
  } catch (error) {
    throw unreadable(`The JSON cannot be read: ${(error as Error).message}`);
  }
}

/** Every node of the documents, in order, with the links that `@id` makes between them. */
export class Graph {
  readonly nodes: Node[] = [];
  private readonly byId = new Map<unknown, Node>();
  private readonly groups = new Map<Node, Node>();
  private readonly offers = new Map<Node, Node>();
  private readonly parents: Set<Node>;

  constructor(documents: string[]) {
    const pending: unknown[] = [documents.map(parseJson)];
    while (pending.length > 0) {
      const value = pending.pop();
      if (typeof value !== 'object' || value === null) continue;
      for (const child of Object.values(value).reverse()) pending.push(child);
      if (isNode(value)) this.add(value);
    }
    for (const node of this.nodes) {
      for (const variant of this.linked(node.hasVariant)) this.groups.set(variant, node);
      for (const group of this.linked(node.isVariantOf)) this.groups.set(node, group);
      for (const item of this.linked(node.itemOffered)) this.offers.set(item, node);
    }
    this.parents = new Set(this.groups.values());
  }

  resolve(node: Node): Node {
    return this.byId.get(node['@id']) ?? node;
  }

  values(value: unknown): unknown[] {
    return all(value).map((one) => (isNode(one) && Object.keys(one).length <= 2 ? this.resolve(one) : one));
  }

  /** Where only a node can stand, a string is a node's id. */
  linked(value: unknown): Node[] {
    return this.values(value)
      .map((one) => this.byId.get(one) ?? one)
      .filter(isNode);
  }

  groupOf(node: Node): Node | undefined {
    return this.groups.get(node);
  }

  hasVariants(node: Node): boolean {
    return this.parents.has(node);
  }

  offersOf(node: Node): Node[] {
    const offers = this.linked(node.offers ?? this.offers.get(node));
    return offers.flatMap((offer) => [offer, ...this.linked(offer.offers)]);
  }

  /** Of several nodes with one id, the fullest stands for all. */
  private add(node: Node): void {
    for (const key of Object.keys(node)) if (PREFIX.test(key)) node[key.replace(PREFIX, '')] = node[key];
    this.nodes.push(node);
    const known = this.byId.get(node['@id']) ?? {};
    if (typeof node['@id'] === 'string' && Object.keys(node).length > Object.keys(known).length)
      this.byId.set(node['@id'], node);
  }
}
