import { readKeys, verifyReceipt } from '../../domain/receipt/verify';
import { newBuyer } from '../support/buyer';
import { useStack } from '../support/stack';

const stack = useStack();

test('a receipt verifies', async () => {
  const purchase = await (await newBuyer(stack)).confirmed();
  const receipt = await stack.owner.get(`/v1/purchases/${purchase.id}/receipt`);
  const keys = readKeys(JSON.stringify(await stack.anonymous.get('/.well-known/jwks.json')));
  expect(verifyReceipt(JSON.stringify(receipt), keys)).toMatchObject({ valid: true, failed: null });
  expect((await stack.anonymous.get('/openapi.json')).paths['/v1/log/checkpoint']).toBeDefined();
});
