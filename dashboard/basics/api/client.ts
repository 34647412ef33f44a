import { ApiClient } from '../../../client/api-client';
import { Refusal } from '../../../domain/basics/refusal';

export const api = new ApiClient('', {
  unreachable: () => new Refusal(503, 'unreachable', 'Countersign did not answer. Check your connection.'),
});
