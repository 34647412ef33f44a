import { inOrderOfNeed } from '../../domain/operations/need';

test('a sweep reaches lost starts before any running purchase, and the longest due first', () => {
  const purchases = [
    { id: 'busy', isRunning: true, dueForMs: 2_000 },
    { id: 'waiting', isRunning: true, dueForMs: -60_000 },
    { id: 'just lost', isRunning: false, dueForMs: 1_000 },
    { id: 'stalled', isRunning: true, dueForMs: 900_000 },
    { id: 'long lost', isRunning: false, dueForMs: 600_000 },
  ];
  expect(inOrderOfNeed(purchases, ({ isRunning }) => isRunning).map(({ id }) => id)).toEqual([
    'long lost',
    'just lost',
    'stalled',
    'busy',
    'waiting',
  ]);
});
