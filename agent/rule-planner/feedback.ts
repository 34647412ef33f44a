// What a person's "not this one" changes about each line.
import type { Product } from '../../domain/merchants/catalog';
import { wordsOf } from '../../domain/merchants/words';
import type { Rejection } from '../../domain/shopping/plan';
import { COLOURS } from './language/phrases';
import { findGauge } from './measures';
import { ProductText, termOf } from './product-text';
import { type Clause, readClauses } from './reading/clauses';
import type { Shop } from './shortlist';
import { combine, emptyWant, type Measure, type Want } from './want';

const APPROVES =
  /\b(?:keep|(?<!not\s|n't\s)(?:fine|ok|okay|good|right|perfect|theek|thik|sahi))\b(?!\s+(?:it|nahi))/i;
const ADDS = /\b(?:add|also|as well|forgot|bhi)\b/i;
const ANY_BRAND = /\b(?:any|koi bhi) (?:brand|company)\b/i;
const OTHER_BRAND = /\b(?:this|that|other|another|different|dusra|doosra|dusri|ye|yeh) (?:brand|company)\b/i;
const OTHER_COLOUR = /\b(?:this|that|the|other|another|different|dusra|doosra) colou?r\b/i;
const REMOVES = /\b(?:no|remove|drop|skip|without|don'?t need|hatao|nahi chahiye)\b/i;

export interface Line {
  want: Want;
  rejectedSkus: string[];
  /** The product to stay with, because the person did not object to it. */
  keptSku?: string;
  /** The product to return to if nothing better exists, because the objection was to the cart as a whole. */
  fallback?: Line;
  isRemoved?: boolean;
  /** Whether the latest feedback changed its quantity. */
  isRecounted?: boolean;
}

export async function applyRejections(wants: Want[], rejections: Rejection[], shop: Shop): Promise<Line[]> {
  let lines: Line[] = wants.map((want) => ({ want, rejectedSkus: [] }));
  for (const rejection of rejections) {
    const proposed = await findProposed(lines, rejection, shop);
    // In "koi aur brand", "aur" means other, and joins nothing.
    const feedback = rejection.feedback?.replace(/\bkoi aur\b/gi, 'another') ?? '';
    const clauses = readClauses(feedback, shop.lexicon);
    const additions = clauses.filter(({ want }) => isAddition(want, lines));
    const objections = clauses.filter((clause) => !additions.includes(clause));
    const onlyAdds = additions.length > 0 && objections.length === 0;
    const remarks = onlyAdds ? [] : assignRemarks(objections, lines, proposed);
    lines = lines.map((line, at) => {
      const { sku, product } = proposed[at] ?? {};
      const remark = remarks[at];
      if (!remark) return { ...line, keptSku: sku, isRecounted: false };
      const revised = revise(line, remark.want, product, shop);
      const isRecounted =
        remark.want.quantity !== undefined && remark.want.quantity !== (line.want.quantity ?? 1);
      if (isRecounted || sku === undefined) return { ...revised, keptSku: sku, isRecounted };
      const isSoft =
        !remark.isNamed && lines.length > 1 && remark.want.goals.length + remark.want.required.length > 0;
      return {
        ...revised,
        rejectedSkus: [...line.rejectedSkus, sku],
        fallback: isSoft ? { ...line, keptSku: sku } : undefined,
      };
    });
    lines.push(...additions.map(({ want }) => ({ want, rejectedSkus: [] })));
    // A proposal that no line owns came from another planner. Its products are still turned down.
    const strays = rejection.lines
      .map(({ sku }) => sku)
      .filter((sku) => !proposed.some((one) => one?.sku === sku));
    for (const line of lines) line.rejectedSkus = [...line.rejectedSkus, ...strays];
  }
  return lines;
}

/** "Also add a stapler" names a thing that no line has. */
function isAddition({ text, noun = [] }: Want, lines: Line[]): boolean {
  const listed = lines.flatMap(({ want }) => want.required.flat()).map((phrase) => termOf(phrase).join());
  return ADDS.test(text) && noun.length > 0 && !noun.some((phrase) => listed.includes(termOf(phrase).join()));
}

type Proposed = { sku: string; product?: Product } | undefined;

function findProposed(
  lines: Line[],
  rejection: Rejection,
  { catalog, merchantId }: Shop,
): Promise<Proposed[]> {
  const unclaimed = [...rejection.lines];
  return Promise.all(
    lines.map(async ({ want }) => {
      const at = unclaimed.findIndex(
        ({ wanted }) => lines.length === 1 || wanted === want.text.slice(0, 2_000).trim(),
      );
      const sku = at < 0 ? undefined : unclaimed.splice(at, 1)[0]?.sku;
      if (sku === undefined) return undefined;
      const { items } = await catalog.search({ merchantId, query: sku, limit: 1 });
      return { sku, product: items.find((item) => item.sku === sku) };
    }),
  );
}

/** A clause is about the lines it names, else about those that the clause before named, else about all. */
function assignRemarks(
  clauses: Clause[],
  lines: Line[],
  proposed: Proposed[],
): ({ want: Want; isNamed: boolean } | undefined)[] {
  const remarks: ({ want: Want; isNamed: boolean } | undefined)[] = lines.map(() => undefined);
  const approved = new Set<number>();
  let subject: number[] = [];
  for (const { want } of clauses) {
    const terms = [...want.required.flat(), ...want.excluded, ...want.preferred].map(termOf);
    const byWords = [...lines.keys()].filter((at) =>
      lines[at]?.want.required.flat().some((own) => terms.some((term) => term.join() === termOf(own).join())),
    );
    const byProduct = [...lines.keys()].filter((at) => {
      const product = proposed[at]?.product;
      return product && terms.some((term) => new ProductText(product).mentions(term));
    });
    const named = byWords.length > 0 ? byWords : byProduct;
    if (lines.length > 1 && APPROVES.test(want.text) && want.excluded.length + want.prices.length === 0) {
      for (const at of named) approved.add(at);
      subject = [];
      continue;
    }
    if (named.length > 0) subject = named;
    for (const at of subject.length > 0 ? subject : lines.keys()) {
      const earlier = remarks[at]?.want;
      remarks[at] = {
        want: earlier ? { ...combine(earlier, want), text: `${earlier.text}, ${want.text}` } : want,
        isNamed: subject.length > 0,
      };
    }
  }
  const hasNamed = remarks.some((remark) => remark?.isNamed);
  return remarks.map((remark, at) =>
    approved.has(at) || (hasNamed && !remark?.isNamed)
      ? undefined
      : (remark ?? { want: emptyWant(''), isNamed: false }),
  );
}

function revise(
  { want, rejectedSkus, isRemoved }: Line,
  remark: Want,
  product: Product | undefined,
  { lexicon }: Shop,
): Line {
  const own = new Set(want.required.flat().map((phrase) => termOf(phrase).join()));
  const isOwn = (phrase: string): boolean => own.has(termOf(phrase).join());
  const isThing = (phrase: string): boolean =>
    isOwn(phrase) &&
    !lexicon.isBrand(phrase) &&
    (want.noun ?? want.required.at(-1) ?? []).some((noun) => termOf(noun).join() === termOf(phrase).join());
  const complains =
    /\b(?:too|is|are|was)\b/i.test(remark.text) &&
    !/\b(?:want|need|should|prefer|instead|get|make|try)\b/i.test(remark.text);
  const added = remark.required.filter(
    (group) =>
      !complains && group.some((phrase) => (lexicon.knows(phrase) || COLOURS.has(phrase)) && !isOwn(phrase)),
  );
  const swapsThing = remark.excluded.some(isThing) && added.length > 0;
  const excluded = [
    ...remark.excluded.filter((phrase) => !isThing(phrase)),
    ...(product && added.length === 0 ? pointedAt(remark.text, product) : []),
  ];

  // A new brand, colour, limit or size takes the place of the old.
  const kindOf = (phrase = ''): string =>
    lexicon.isBrand(phrase) ? 'brand' : COLOURS.has(phrase) ? 'colour' : phrase.replace(/[\d.]+/g, '#');
  const required = want.required
    .map((group) => group.filter((phrase) => !excluded.includes(phrase)))
    .filter(([phrase]) => !(kindOf(phrase) === 'brand' && ANY_BRAND.test(remark.text)))
    .filter(
      (group) =>
        group.length > 0 && !swapsThing && !added.some(([phrase]) => kindOf(phrase) === kindOf(group[0])),
    );
  const revised = combine(
    {
      ...want,
      required,
      noun: swapsThing ? undefined : want.noun,
      quantity: remark.quantity ?? want.quantity,
      prices: want.prices.filter((old) => !remark.prices.some(({ relation }) => relation === old.relation)),
      measures: want.measures.filter(
        (old) =>
          !remark.measures.some(
            ({ labels, unit }) =>
              labels.join() === old.labels.join() && unit?.dimension === old.unit?.dimension,
          ),
      ),
    },
    {
      ...remark,
      required: added,
      excluded,
      preferred: [],
      goals: remark.goals.filter(({ isRelative }) => !isRelative),
    },
  );
  if (product) addComparisons(revised, remark, product);
  return {
    want: revised,
    rejectedSkus,
    isRemoved: isRemoved || (remark.excluded.some(isThing) && !swapsThing && REMOVES.test(remark.text)),
  };
}

/** What "not this brand" and "another colour" rule out. */
function pointedAt(remark: string, product: Product): string[] {
  const text = new ProductText(product);
  return [
    ...(product.brand && OTHER_BRAND.test(remark) ? [wordsOf(product.brand).join(' ')] : []),
    ...(OTHER_COLOUR.test(remark) ? [...COLOURS].filter((colour) => text.mentions(termOf(colour))) : []),
  ];
}

/** "Cheaper" and "more RAM" are measured from the product that was turned down. */
function addComparisons(want: Want, remark: Want, product: Product): void {
  for (const { of, direction } of remark.goals.filter((goal) => goal.isRelative || goal.of === 'price')) {
    const relation = direction === 'least' ? 'max' : 'min';

    if (of === 'price')
      want.prices.push({ relation, paise: product.pricePaise, scope: 'each', isExclusive: true });
    else {
      const gauge = findGauge({ labels: of }, [product]);
      const [value] = gauge.read(product);
      const labels = of.length > 0 ? of : termOf(gauge.name);
      if (value === undefined) continue;
      // "Too small" overrules the size that was first asked for.
      const isOverruled = (old: Measure): boolean =>
        old.relation === 'equal' && findGauge(old, [product]).read(product)[0] === value;
      want.measures = [
        ...want.measures.filter((old) => !isOverruled(old)),
        { relation, value, unitName: '', labels, isExclusive: true },
      ];
    }
  }
}
