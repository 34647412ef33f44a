// What a program can depend on, read from a running release, and whether a later one still offers it.
import { run } from '../../cli/operations/local/executables';
import { connectMcp } from '../support/mcp';
import { Comparison } from './schemas';

/** Runs in place of the command, so that it also sees what help hides. */
const DESCRIBE = `
  const describe = (command) => ({
    names: [command.name(), ...command.aliases()],
    arguments: command.registeredArguments.map(({ required, variadic, argChoices }) => ({ required, variadic, choices: argChoices })),
    options: command.options.map(({ long, short, required, mandatory, argChoices }) => ({ long, short, takesValue: required, mandatory, choices: argChoices })),
    commands: command.commands.map(describe),
  });
  require('commander').Command.prototype.parseAsync = async function () {
    const library = require('./');
    const methods = Object.getOwnPropertyNames(library.Countersign.prototype).map((name) => 'Countersign.' + name);
    console.log(JSON.stringify({ commands: describe(this), exports: [...Object.keys(library), ...methods] }));
  };
  require('./bin/countersign.js');`;

/** `agent` is an Http for an agent of a stack that runs the checkout at `root`. */
export async function readInterface(root, agent) {
  const { stdout } = await run(process.execPath, ['-e', DESCRIBE], { cwd: root });
  const mcp = await connectMcp(agent);
  await mcp.close();
  return { openapi: await agent.get('/openapi.json'), tools: mcp.tools, ...JSON.parse(stdout) };
}

/** Every way in which a program written against `released` could fail on `current`, in words. */
export function findBreaks(released, current) {
  return [
    ...routeBreaks(released.openapi, current.openapi),
    ...released.tools.flatMap((tool) =>
      toolBreaks(
        tool,
        current.tools.find(({ name }) => name === tool.name),
      ),
    ),
    ...commandBreaks(released.commands, current.commands, 'countersign'),
    ...released.exports.filter((name) => !current.exports.includes(name)).map((name) => `${name} is gone`),
  ];
}

function* routeBreaks(before, after) {
  const schemaOf = (holder) => holder?.content?.['application/json']?.schema;
  for (const [path, methods] of Object.entries(before.paths)) {
    for (const [method, old] of Object.entries(methods)) {
      const [now, at] = [after.paths[path]?.[method], `${method} ${path}`];
      if (!now) {
        yield `${at} is gone`;
        continue;
      }
      const compare = new Comparison(before, after);
      yield* compare.input(parametersOf(old), parametersOf(now), at);
      yield* compare.input(
        schemaOf(old.requestBody) ?? NO_FIELDS,
        schemaOf(now.requestBody) ?? NO_FIELDS,
        at,
      );
      for (const [status, reply] of Object.entries(old.responses)) {
        if (!now.responses[status]) yield `${at} no longer answers ${status}`;
        else yield* compare.output(schemaOf(reply), schemaOf(now.responses[status]), `${at} reply`);
      }
    }
  }
}

const NO_FIELDS = { type: 'object', properties: {}, additionalProperties: false };

function parametersOf({ parameters = [] }) {
  return {
    ...NO_FIELDS,
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
}

function toolBreaks(old, now) {
  if (!now) return [`the tool ${old.name} is gone`];
  return [
    ...new Comparison(old.inputSchema, now.inputSchema).input(old.inputSchema, now.inputSchema, old.name),
    ...new Comparison(old.outputSchema, now.outputSchema).output(
      old.outputSchema,
      now.outputSchema,
      `${old.name} result`,
    ),
  ];
}

function* commandBreaks(old, now, at) {
  const losesChoice = (before, after) =>
    after.choices && !before.choices?.every((choice) => after.choices.includes(choice));
  for (const [index, argument] of old.arguments.entries()) {
    const after = now.arguments[index];
    if (!after || (argument.variadic && !after.variadic) || losesChoice(argument, after))
      yield `${at} argument ${index + 1} takes less`;
  }
  if (now.arguments.some(({ required }, index) => required && !old.arguments[index]?.required))
    yield `${at} needs another argument`;
  for (const option of old.options) {
    const after = now.options.find(({ long }) => long === option.long);
    if (!after || (option.short && option.short !== after.short)) yield `${at} ${option.long} is gone`;
    else if (option.takesValue !== after.takesValue || losesChoice(option, after))
      yield `${at} ${option.long} takes less`;
  }
  for (const { long } of now.options.filter(({ mandatory }) => mandatory))
    if (!old.options.some((option) => option.long === long && option.mandatory)) yield `${at} needs ${long}`;
  for (const command of old.commands) {
    for (const name of command.names) {
      const after = now.commands.find(({ names }) => names.includes(name));
      yield* after ? commandBreaks(command, after, `${at} ${name}`) : [`${at} ${name} is gone`];
    }
  }
}
