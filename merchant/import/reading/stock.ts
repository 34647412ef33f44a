import { isBlank, oneLine, unguard, yesOrNo } from './cells';
import { type Decimal, splitNumber } from './prices';

const MAXIMUM_STOCK = 999_999_999;
/** Units that things are sold by. Grams are not among them: "500 g" is no count of anything. */
const UNIT =
  '(?:pc|piece|unit|no|item|box|pack|packet|pkt|bottle|bag|set|pair|strip|roll|ream|kg|ltr|mtr)(?:e?s)?';
const COUNT = new RegExp(
  `^(?:only |in stock\\W*)?([-−+]?)(\\d(?:[\\d.,'’ ]*\\d)?)\\+?(?: ?${UNIT}\\.?)?(?: left| available| in stock)*\\)?$`,
  'i',
);

/** Null when stock is not tracked, undefined when the cell is no count. An oversold product has none, and 2.5 kg is 2. */
export function parseStock(cell: string, decimal: Decimal): number | null | undefined {
  if (isBlank(cell)) return null;
  const [, sign, digits] = COUNT.exec(oneLine(unguard(cell)).normalize('NFKC').slice(0, 60)) ?? [];
  if (digits === undefined) return { true: null, false: 0, undefined }[`${yesOrNo(cell)}`];
  const units = Number(splitNumber(digits, decimal)?.whole);
  if (Number.isNaN(units) || units > MAXIMUM_STOCK) return undefined;
  return sign && sign !== '+' ? 0 : units;
}
