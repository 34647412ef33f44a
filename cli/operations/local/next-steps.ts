import type { Local } from '../../basics/data-folder';

/** What to try next: the demo's samples, or the steps to a first one. */
export function nextSteps({ agentToken }: Local, hasAgents: boolean): string[] {
  if (agentToken)
    return [
      'In another terminal, try:',
      '  npx countersign buy "restock: 10 notebooks, 5 markers, coffee"',
      '  npx countersign buy "10 pens and a wired mouse" --agent "Demo studio buyer"',
      '  npx countersign buy "a laptop with 16 GB RAM under 60000" --agent "IT buyer"',
      '  npx countersign books',
      '',
    ];
  if (hasAgents) return [];
  return [
    'To make a first purchase, in another terminal:',
    '  1. npx countersign catalog import products.csv --merchant my-shop',
    '     (a shop export, or a CSV of sku,title,brand,category,price,stock)',
    '  2. npx countersign organization addresses add Office --recipient NAME --line1 STREET --city CITY --state STATE --postal-code PIN',
    '  3. npx countersign agents add Buyer',
    '  4. npx countersign policy set Buyer allowedCategories=off',
    '     (or list your categories; a new agent may buy only office, it and supplies)',
    '  5. npx countersign buy "what you need"',
    'You approve each purchase until you grant a budget with "npx countersign budgets create".',
    '',
  ];
}
