// Merchants' own accounts. Each has its own keys, records, faults and webhooks, and knows nothing of the others.
import { Router } from 'express';
import { z } from 'zod';
import { Account } from './account';
import { apiRoutes } from './api-routes';
import { controlRoutes } from './control-routes';
import { ApiError, parse } from './errors';

const keysSchema = z.strictObject({
  keyId: z.string().regex(/^rzp_test_\w{1,40}$/),
  keySecret: z.string().min(1),
  webhookSecret: z.string().min(1),
});
type Keys = z.infer<typeof keysSchema>;

/** Mount it before the main account's routes, which take whatever it passes on. */
export function otherAccounts(main: Account): { router: Router; close(): void } {
  const stored = main.journal.table<Keys>('accounts');
  const opened = new Map<string, { account: Account; api: Router; control: Router }>();
  function open(keys: Keys): void {
    const account = new Account({ ...main.settings, ...keys, file: `${main.settings.file}.${keys.keyId}` });
    opened.set(keys.keyId, { account, api: apiRoutes(account), control: controlRoutes(account) });
  }
  stored.all().forEach(open);

  const router = Router();
  router.post('/_sim/accounts', ({ body }, response) => {
    const keys = parse(keysSchema, body);
    if (opened.has(keys.keyId) || keys.keyId === main.settings.keyId)
      throw new ApiError('The account exists.');
    main.transact(() => stored.put(keys.keyId, keys));
    open(keys);
    response.json({});
  });
  router.use('/_sim/accounts/:keyId', (request, response, next) =>
    (opened.get(request.params.keyId)?.control ?? Router())(request, response, next),
  );
  // A payer knows only the order or link, and not whose it is.
  router.use('/_sim', (request, response, next) => {
    const [, table = '', id = ''] = /^\/(orders|payments|links|refunds)\/(\w+)/.exec(request.path) ?? [];
    const holder = [...opened.values()].find(({ account }) => id && account.journal.table(table).get(id));
    return holder ? holder.control(request, response, next) : next();
  });
  router.use('/v1', (request, response, next) => {
    const [keyId = ''] = Buffer.from(request.get('authorization')?.slice(6) ?? '', 'base64')
      .toString()
      .split(':');
    const other = opened.get(keyId);
    return other ? other.api(request, response, next) : next();
  });
  return { router, close: () => opened.forEach(({ account }) => account.close()) };
}
