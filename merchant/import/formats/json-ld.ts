// schema.org products, wherever they stand in a JSON-LD graph.
import { CURRENCY } from '../../../domain/basics/money';
import type { Attributes } from '../../../domain/merchants/catalog';
import { imageUrlsOf, oneLine } from '../reading/cells';
import { currencyOf } from '../reading/currencies';
import { limitRows, type ListedProduct, type Listing, type Listings, unreadable } from '../reading/listing';
import { Graph, hasType, isNode, type Node, term, textOf } from './json-ld-graph';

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

export function readJsonLd(documents: string[]): Listings {
  const graph = new Graph(documents);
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
    keptStock: graph.nodes.some((node) => node.availability) ? 'counts' : 'all',
    currency: currencyOf(textOf(graph.nodes.find((node) => node.priceCurrency)?.priceCurrency)),
  };
  described.forEach((node, at) => {
    const offers = graph.offersOf(node);
    const priced = pricedOffers(offers, graph);
    if (priced.length === 0 && offers.some((offer) => offer.lowPrice !== undefined)) {
      file.skipped.push({ row: at + 1, reason: 'it has a range of prices (AggregateOffer), not one price' });
      return;
    }
    const isVaried = areVariants(priced);
    if (priced.length > 1 && !isVaried)
      file.warnings.push(`Product ${at + 1} has ${priced.length} offers. The first was used.`);
    for (const offer of isVaried ? priced : [priced[0] ?? {}])
      file.listings.push(toListing(at + 1, node, offer, isVaried, graph));
  });
  return file;
}

/** Offers with SKUs or names of their own are variants. Otherwise they are the same thing on other terms. */
function areVariants(offers: Node[]): boolean {
  const differIn = (key: string): boolean =>
    new Set(offers.map((offer) => textOf(offer[key]))).size === offers.length;
  return offers.length > 1 && (differIn('sku') || differIn('name'));
}

/** A shop that sells abroad lists an offer for each currency. */
function pricedOffers(offers: Node[], graph: Graph): Node[] {
  const priced = offers.filter((offer) => priceOf(offer, graph));
  const inRupees = priced.filter((offer) => statedCurrency(offer, graph) === CURRENCY);
  return inRupees.length > 0 ? inRupees : priced;
}

function statedCurrency(offer: Node, graph: Graph): string | undefined {
  const [specification] = graph.linked(offer.priceSpecification);
  const stated = priceOf(offer, graph)?.priceCurrency ?? offer.priceCurrency ?? specification?.priceCurrency;
  return currencyOf(textOf(stated)) ?? (textOf(stated).toUpperCase() || undefined);
}

function toListing(row: number, node: Node, offer: Node, isVariant: boolean, graph: Graph): Listing {
  const group = graph.groupOf(node);
  const field = (name: string): unknown[] => graph.values(node[name] ?? group?.[name]);
  const name = textOf(field('name'));
  const product: ListedProduct = {
    handle:
      textOf(group?.productGroupID ?? node.inProductGroupWithID ?? group?.name) ||
      (isVariant ? textOf(node.sku) || name : ''),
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
  const [level] = graph.values(offer.inventoryLevel);
  return {
    row,
    product,
    sku: textOf(isVariant ? offer.sku : (node.sku ?? offer.sku ?? node.productID)),
    title: isVariant ? variantTitle(name, textOf(offer.name) || textOf(offer.sku)) : name,
    price: textOf(priceOf(offer, graph)?.price),
    currency: statedCurrency(offer, graph),
    stock: SOLD_OUT.test(term(offer.availability)) ? '0' : textOf(isNode(level) ? level.value : level),
    onSale: true,
    attributes,
    identity: `${product.brand}|${Object.values(attributes).join()}`,
  };
}

function variantTitle(name: string, label: string): string {
  return label.includes(name) ? label : [name, label].filter(Boolean).join(' - ');
}

/** The node that holds the price which anyone pays: not a member's, nor a struck-out one. */
function priceOf(offer: Node, graph: Graph): Node | undefined {
  const specifications = graph.linked(offer.priceSpecification);
  return [offer, ...specifications].find(
    (node) =>
      textOf(node.price) &&
      !node.validForMemberTier &&
      !NOT_THE_PRICE.test(term(node.priceType)) &&
      !hasType(node, /Charge/),
  );
}
