// What the demo's teams have bought.
import { STUDIO, WORKSHOP } from './teams';

export interface Story {
  note: string;
  merchantId: string;
  items?: Record<string, number>;
  bill?: { number: string; amountPaise: number; description: string };
  isRejected?: boolean;
  /** What happens once it is confirmed. */
  then?: ('receive' | 'invoice' | 'return' | 'release')[];
}

const CLOSED: Story['then'] = ['receive', 'invoice'];

export const STORIES: Record<string, Story[]> = {
  [STUDIO]: [
    { note: 'Sketching', merchantId: 'paperkite', items: { 'PK-003': 6, 'PK-005': 4 }, then: CLOSED },
    { note: 'Pantry', merchantId: 'paperkite', items: { 'PK-044': 2, 'PK-050': 8 }, then: CLOSED },
    {
      note: 'Client review',
      merchantId: 'paperkite',
      items: { 'PK-023': 2, 'PK-041': 1 },
      then: ['receive'],
    },
    { note: 'A second screen', merchantId: 'voltyard', items: { 'VY-019': 1 }, then: CLOSED },
    { note: 'Plants for reception', merchantId: 'fernway', items: { 'fern-102': 2, 'fern-104': 2 } },
    { note: 'Quieter typing', merchantId: 'voltyard', items: { 'VY-005': 3 }, isRejected: true },
  ],
  [WORKSHOP]: [
    { note: 'For a new joiner', merchantId: 'voltyard', items: { 'VY-L06': 1, 'VY-011': 1 }, then: CLOSED },
    { note: 'Support desk', merchantId: 'voltyard', items: { 'VY-022': 3 }, then: [...CLOSED, 'return'] },
    { note: 'Bench network', merchantId: 'voltyard', items: { 'VY-014': 1, 'VY-010': 6 } },
    { note: 'Cleaning', merchantId: 'paperkite', items: { 'PK-059': 2, 'PK-058': 5 }, then: CLOSED },
    {
      note: 'As every month',
      merchantId: 'cloudmoor',
      bill: { number: 'CM/101', amountPaise: 1_840_000, description: 'Hosting' },
      then: ['release'],
    },
    {
      note: 'Yearly renewal',
      merchantId: 'cloudmoor',
      bill: { number: 'CM/102', amountPaise: 354_000, description: 'Domain names' },
    },
  ],
};
