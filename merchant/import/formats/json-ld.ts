// schema.org products, wherever they stand in a JSON-LD document or in the scripts of a web page.
import { Parser } from 'htmlparser2';
import type { Attributes } from '../../../domain/catalog';
import { imageUrlsOf, oneLine } from '../cells';
import { limitRows, type ListedProduct, type Listing, type Listings, unreadable } from '../listing';

type Node = Record<string, unknown>;

const PRODUCT = /^(?:Product|IndividualProduct|ProductModel|SomeProducts|Vehicle|Car)$/;
const SOLD_OUT = /^(?:OutOfStock|SoldOut|Discontinued)$/i;
const NOT_THE_PRICE = /^(?:ListPrice|StrikethroughPrice|MSRP|SRP|InvoicePrice|MinimumAdvertisedPrice)$/;
const DETAILS = ['color', 'size', 'material', 'pattern', 'mpn', 'gtin', 'gtin13', 'gtin14'];
const COLUMNS = {
  sku: 'sku',
  title: 'name',
  price: 'offers.price',
  stock: 'offers.inventoryLevel',
  availability: 'offers.availability',
};

const isNode = (value: unknown): value is Node =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const all = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);
/** "https://schema.org/InStock" and "schema:InStock" are both "InStock". */
const term = (value: unknown): string => textOf(value).replace(/^.*[/:#]/, '');
const hasType = (node: Node, type: RegExp): boolean =>
  all(node['@type'] ?? node.type).some((name) => type.test(term(name)));

function textOf(value: unknown): string {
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

export function readJsonLd(documents: string[]): Listings {
  const graph = new Graph(documents.map(parseJson));
  const products = graph.nodes.filter(
    (node) => hasType(node, PRODUCT) || (hasType(node, /^ProductGroup$/) && !graph.hasVariants(node)),
  );
  const described = products.filter(
    (node) => graph.resolve(node) === node && (node.name ?? node.sku ?? node.offers),
  );
  if (described.length === 0) throw unreadable('The JSON has no schema.org Product in it.');
  limitRows(described.length);

  const columns = Object.entries(COLUMNS).map(([field, column]) => ({ field, column }));
  const file: Listings = {
    format: 'schema.org-jsonld',
    columns,
    listings: [],
    warnings: [],
    skipped: [],
    decimal: 'point',
  };
  described.forEach((node, at) => {
    const offers = graph.offersOf(node);
    const priced = offers.filter((offer) => priceOf(offer, graph));
    if (priced.length === 0 && offers.some((offer) => offer.lowPrice !== undefined)) {
      file.skipped.push({ row: at + 1, reason: 'it has a range of prices (AggregateOffer), not one price' });
      return;
    }
    // Offers with SKUs of their own are variants. Otherwise they are the same thing on other terms.
    const areVariants =
      priced.length > 1 && new Set(priced.map((offer) => textOf(offer.sku))).size === priced.length;
    if (priced.length > 1 && !areVariants)
      file.warnings.push(`Product ${at + 1} has ${priced.length} offers. The first was used.`);
    for (const offer of areVariants ? priced : [priced[0] ?? {}])
      file.listings.push(toListing(at + 1, node, offer, areVariants, graph));
  });
  return file;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw unreadable(`The JSON cannot be read: ${(error as Error).message}`);
  }
}

function toListing(row: number, node: Node, offer: Node, isVariant: boolean, graph: Graph): Listing {
  const group = graph.groupOf(node);
  const field = (name: string): unknown[] => graph.values(node[name] ?? group?.[name]);
  const name = textOf(field('name'));
  const product: ListedProduct = {
    handle:
      textOf(group?.productGroupID ?? node.inProductGroupWithID ?? group?.name) ||
      (isVariant ? textOf(node.sku) : ''),
    title: textOf(group?.name) || name,
    description: textOf(field('description')),
    brand: textOf(field('brand')),
    category: textOf(field('category')),
    imageUrls: field('image').flatMap((image) =>
      imageUrlsOf(textOf(isNode(image) ? (image.contentUrl ?? image.url) : image)),
    ),
  };
  const attributes: Attributes = Object.fromEntries(
    [
      ...DETAILS.map((detail) => [detail, textOf(field(detail))] as const),
      ...field('additionalProperty')
        .filter(isNode)
        .map(({ name: key, value }) => [textOf(key), value] as const),
    ].flatMap(([key, value]) => {
      const typed = typeof value === 'number' || typeof value === 'boolean' ? value : oneLine(textOf(value));
      return key && typed !== '' ? [[oneLine(key), typed] as const] : [];
    }),
  );
  const price = priceOf(offer, graph);
  const [level] = graph.values(offer.inventoryLevel);
  return {
    row,
    product,
    sku: textOf(isVariant ? offer.sku : (node.sku ?? offer.sku ?? node.productID)),
    title: isVariant && offer.name ? `${name} - ${textOf(offer.name)}` : name,
    price: textOf(price?.price),
    currency: textOf(price?.priceCurrency ?? offer.priceCurrency).toUpperCase() || undefined,
    stock: SOLD_OUT.test(term(offer.availability)) ? '0' : textOf(isNode(level) ? level.value : level),
    onSale: true,
    attributes,
    identity: `${product.brand}|${Object.values(attributes).join()}`,
  };
}

/** The node that holds the price which anyone pays: not a member's, nor a struck-out one. */
function priceOf(offer: Node, graph: Graph): Node | undefined {
  const specifications = graph.values(offer.priceSpecification).filter(isNode);
  return [offer, ...specifications].find(
    (node) =>
      textOf(node.price) &&
      !node.validForMemberTier &&
      !NOT_THE_PRICE.test(term(node.priceType)) &&
      !hasType(node, /Charge/),
  );
}

/** Every node of the documents, in order, with the links that `@id` makes between them. */
class Graph {
  readonly nodes: Node[] = [];
  private readonly byId = new Map<unknown, Node>();
  private readonly groups = new Map<Node, Node>();
  private readonly offers = new Map<Node, Node>();
  private readonly parents: Set<Node>;

  constructor(documents: unknown[]) {
    const pending: unknown[] = [documents];
    while (pending.length > 0) {
      const value = pending.pop();
      if (typeof value !== 'object' || value === null) continue;
      if (isNode(value)) this.add(value);
      for (const child of Object.values(value).reverse()) pending.push(child);
    }
    for (const node of this.nodes) {
      for (const variant of this.values(node.hasVariant).filter(isNode)) this.groups.set(variant, node);
      for (const group of this.values(node.isVariantOf).filter(isNode)) this.groups.set(node, group);
      for (const item of this.values(node.itemOffered).filter(isNode)) this.offers.set(item, node);
    }
    this.parents = new Set(this.groups.values());
  }

  resolve(node: Node): Node {
    return this.byId.get(node['@id']) ?? node;
  }

  values(value: unknown): unknown[] {
    return all(value).map((one) => (isNode(one) && Object.keys(one).length <= 2 ? this.resolve(one) : one));
  }

  groupOf(node: Node): Node | undefined {
    return this.groups.get(node);
  }

  hasVariants(node: Node): boolean {
    return this.parents.has(node);
  }

  offersOf(node: Node): Node[] {
    const offers = this.values(node.offers ?? this.offers.get(node)).filter(isNode);
    return offers.flatMap((offer) => [offer, ...this.values(offer.offers).filter(isNode)]);
  }

  /** Of several nodes with one id, the fullest stands for all. */
  private add(node: Node): void {
    this.nodes.push(node);
    const known = this.byId.get(node['@id']) ?? {};
    if (typeof node['@id'] === 'string' && Object.keys(node).length > Object.keys(known).length)
      this.byId.set(node['@id'], node);
  }
}
