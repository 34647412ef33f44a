import { listingOf } from '../../agent/tools/tool';
import { ROUTES } from '../../api/routes';
import { REST_EQUIVALENTS } from '../../api/shopping/mcp/rest-guard';
import { TOOLS } from '../../api/shopping/mcp/tools';
import { headroomFor } from '../../domain/authority/headroom';
import { may } from '../../domain/people/access';
import { DEFAULT_GRANTS, judgeArguments, judgeTool } from '../../domain/shopping/firewall';
import { NO_LIMITS } from '../support/buyer';

describe('the tool list', () => {
  // Before adding a name here, make sure that the tool cannot approve, pay, refund or widen a limit.
  test('is pinned, with what each tool may do', () => {
    const namesOf = (effect) =>
      TOOLS.filter((tool) => tool.effect === effect)
        .map(({ name }) => name)
        .sort();
    expect(namesOf('reads')).toEqual([
      'compare_products',
      'describe_catalog',
      'get_budget',
      'get_product',
      'get_purchase',
      'get_receipt',
      'get_request',
      'get_requisition',
      'list_addresses',
      'list_purchases',
      'quote_cart',
      'related_products',
      'search_catalog',
      'track_order',
      'view_cart',
    ]);
    expect(namesOf('adds')).toEqual([
      'accept_offer',
      'ask_for_address',
      'ask_for_envelope',
      'ask_for_refund',
      'ask_to_revoke_envelope',
      'pay_bill',
      'preflight',
      'reorder',
      'request_offer',
      'start_purchase',
      'start_requisition',
      'submit_invoice',
    ]);
    expect(namesOf('changes')).toEqual([
      'cancel_purchase',
      'cancel_requisition',
      'check_out_cart',
      'choose_address',
      'update_cart',
    ]);
  });

  test('has strict inputs, and an idempotency key on exactly the writes', () => {
    for (const tool of TOOLS) {
      const { inputSchema, annotations } = listingOf(tool);
      const isStrict = tool.input
        .safeParse({ undeclared: 1 })
        .error.issues.some(({ code }) => code === 'unrecognized_keys');
      const needsKey = inputSchema.required?.includes('idempotencyKey') ?? false;
      expect([tool.name, isStrict, needsKey]).toEqual([tool.name, true, !annotations.readOnlyHint]);
    }
  });

  test('guards every REST route that lets an agent change something', () => {
    const open = ROUTES.filter(
      ({ permission }) => permission !== 'anyone' && may({ roles: ['agent'] }, permission),
    ).map(({ method, path }) => `${method} ${path}`);
    expect(open.filter((route) => !route.startsWith('get ') && !REST_EQUIVALENTS[route])).toEqual([]);
    expect(open).toEqual(expect.arrayContaining(Object.keys(REST_EQUIVALENTS)));
  });
});

describe('rules', () => {
  const tool = {
    name: 'buy',
    optIn: false,
    parameters: ['merchantId', 'items', 'items.sku', 'items.quantity'],
  };
  const input = {
    items: [
      { sku: 'PEN', quantity: 2 },
      { sku: '42', quantity: 5 },
    ],
  };

  test.each([
    [{ limits: [{ tool: 'buy', parameter: 'items.quantity', max: 5 }] }, undefined],
    [{ limits: [{ tool: 'buy', parameter: 'items.quantity', max: 4 }] }, 'parameter_over_limit'],
    [{ limits: [{ tool: '*', parameter: 'items', max: 1 }] }, 'parameter_over_limit'],
    [{ limits: [{ tool: 'buy', parameter: 'items.sku', oneOf: ['PEN', 42] }] }, undefined],
    [{ limits: [{ tool: 'buy', parameter: 'items.sku', oneOf: ['PEN'] }] }, 'parameter_not_allowed'],
    [{ limits: [{ tool: '*', parameter: 'merchantId', oneOf: ['shop'] }] }, 'parameter_required'],
    [{ limits: [{ tool: '*', parameter: 'query', max: 1 }] }, undefined],
    [{ limits: [{ tool: 'other', parameter: 'items', max: 1 }] }, undefined],
    [{ denies: [{ tool: 'buy', parameter: 'items.sku', values: ['pen'] }] }, 'value_denied'],
    [{ denies: [{ tool: 'buy', parameter: 'merchantId', values: ['shop'] }] }, 'parameter_required'],
  ])('%j gives %s', (rules, code) => {
    expect(judgeArguments({ ...DEFAULT_GRANTS, ...rules }, tool, input)?.code).toBe(code);
  });

  test('* leaves out a tool that must be granted by name', () => {
    const judge = (granted) =>
      judgeTool(
        { disabledTools: [], task: null, grants: { ...DEFAULT_GRANTS, granted } },
        { ...tool, optIn: true },
      );
    expect(judge(['*']).code).toBe('tool_not_granted');
    expect(judge(['buy'])).toBeNull();
  });
});

describe('headroom', () => {
  const now = new Date('2030-01-01T12:00:00Z');
  const hold = (time, netPaise, status = 'captured') => ({
    placedAt: new Date(`2030-01-01T${time}:00Z`),
    netPaise,
    status,
    isFirst: true,
  });
  const holds = [
    hold('11:10', 300),
    hold('11:20', 300),
    hold('11:30', 300, 'held'),
    hold('11:40', 900, 'released'),
  ];

  test.each([
    [{ hourlySpendPaise: 1_000 }, 100, null],
    [{ hourlySpendPaise: 1_000 }, 500, '2030-01-01T12:20:00.001Z'],
    [{ hourlySpendPaise: 1_000 }, 800, null],
    [{ checkoutsPerHour: 2 }, 100, '2030-01-01T12:30:00.001Z'],
  ])('under %j, %i paise can be retried at %s', (limits, wantedPaise, retryAt) => {
    expect(headroomFor({ ...NO_LIMITS, ...limits }, holds, wantedPaise, now).retryAt).toBe(retryAt);
  });
});
