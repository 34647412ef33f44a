import fc from 'fast-check';

/** Goods of ₹20 to ₹2,000, priced within 15% either way, each at about 70% of merchants, who mostly have a threshold. */
export function randomMarket(seed, lines, merchants) {
  const draws = fc.sample(fc.noBias(fc.nat(999_999)), { seed, numRuns: 3 * (lines + 1) * (merchants + 1) });
  const between = (least, most) => least + ((most - least) * draws.pop()) / 1_000_000;
  const costs = Array.from({ length: lines }, (_, line) => {
    const usual = 2_000 * 100 ** between(0, 1);
    return Array.from({ length: merchants }, (_, merchant) =>
      between(0, 1) < 0.7 || merchant === line % merchants
        ? Math.round(usual * between(0.85, 1.15))
        : Infinity,
    );
  });
  const shipping = Array.from({ length: merchants }, () => ({
    flatPaise: Math.round(between(4_000, 20_000)),
    ...(between(0, 1) < 0.8 && { freeFromPaise: Math.round(between(50_000, 500_000)) }),
  }));
  return { costs, shipping };
}
