// A shop's products in our own terms.
import { sku } from '../../basics/fields';
import { CURRENCY, MAXIMUM_PAISE } from '../../basics/money';
import { normalizeCategory, type Product, UNCATEGORIZED } from '../catalog';
import type { OutsideShop } from '../outside';
import type { UcpProduct, UcpVariant } from './catalog';
import { isSoldByPiece, shopText } from './protocol';

const MOST_VARIANTS = 250;

export function fallbackCategory({ category }: Pick<OutsideShop, 'category'>): string {
  return normalizeCategory(category ?? UNCATEGORIZED);
}

/** Each variant that can be bought by the piece, in rupees. Its id is its SKU. */
export function productsOf(shop: OutsideShop, product: UcpProduct): Product[] {
  return product.variants
    .slice(0, MOST_VARIANTS)
    .filter(canBeBought)
    .map((variant) => ({
      merchantId: shop.id,
      sku: variant.id,
      title: titleOf(product, variant),
      description: shopText(descriptionOf(product) || descriptionOf(variant), 2_000),
      brand: null,
      category: categoryOf(variant) ?? categoryOf(product) ?? fallbackCategory(shop),
      pricePaise: variant.price.amount,
      gst: null,
      available: variant.availability?.available === false ? 0 : null,
      attributes: Object.fromEntries(
        (variant.options ?? [])
          .slice(0, 20)
          .map(({ name, label }) => [shopText(name, 100).toLowerCase(), shopText(label, 200)]),
      ),
      imageUrls: [...(variant.media ?? []), ...(product.media ?? [])]
        .filter(({ type, url }) => type === 'image' && /^https:\/\/[!-~]{1,2000}$/.test(url))
        .slice(0, 5)
        .map(({ url }) => url),
    }));
}

function canBeBought({ id, price, quantity_unit: unit }: UcpVariant): boolean {
  return (
    sku.safeParse(id).data === id &&
    price.currency === CURRENCY &&
    price.amount <= MAXIMUM_PAISE &&
    isSoldByPiece(unit)
  );
}

/** A variant's title is often only what sets it apart, such as "Blue / Large". */
function titleOf(product: UcpProduct, variant: UcpVariant): string {
  const [whole, part] = [shopText(product.title, 200), shopText(variant.title, 200)];
  if (part.toLowerCase().includes(whole.toLowerCase())) return part;
  return /^(default( title)?)?$/i.test(part) ? whole : `${whole} (${part})`;
}

function descriptionOf({ description }: UcpProduct | UcpVariant): string {
  return description?.plain ?? description?.markdown ?? description?.html?.replace(/<[^<>]*>/g, ' ') ?? '';
}

/** The shop's own word comes before a shared taxonomy's, whose values may be bare numbers. */
function categoryOf({ categories }: UcpProduct | UcpVariant): string | undefined {
  const named = (categories ?? []).filter(({ value }) => /\p{L}/u.test(value));
  const chosen = named.find(({ taxonomy }) => taxonomy === 'merchant') ?? named[0];
  return chosen && normalizeCategory(shopText(chosen.value, 200));
}
