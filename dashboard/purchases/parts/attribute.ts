// prettier-ignore
const UNITS = new Map(
  ['GB', 'TB', 'MB', 'MP', 'kg', 'g', 'gsm', 'mm', 'cm', 'in', 'inch', 'ml', 'mAh', 'W', 'Hz', 'GHz']
    .map((unit) => [unit.toLowerCase(), unit]),
);
const INITIALS = /^(ram|cpu|gpu|os|usb|[^aeiouy]{2,4})$/;

/** A catalog's `ram_gb` of 16 reads "RAM: 16 GB". */
export function describeAttribute(name: string, value: string | number | boolean): string {
  const words = name.split('_');
  const unit = typeof value === 'number' && words.length > 1 ? UNITS.get(words.at(-1) ?? '') : undefined;
  const label = (unit ? words.slice(0, -1) : words)
    .map((word) => (INITIALS.test(word) ? word.toUpperCase() : word))
    .join(' ');
  return `${label.charAt(0).toUpperCase()}${label.slice(1)}: ${value}${unit ? ` ${unit}` : ''}`;
}
