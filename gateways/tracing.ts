// OpenTelemetry. A purchase's trace id comes from its own id, so nothing has to carry it: an approval days later, a
// run that the sweeper restarted and a payout all land in one trace, and workflow histories stay as they are.
import {
  type Attributes,
  type Context,
  context,
  createContextKey,
  ROOT_CONTEXT,
  SpanKind,
  type SpanOptions,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';
import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { sha256Hex } from '../domain/basics/canonical';
import { Outage } from '../domain/basics/outage';
import type { Service } from '../domain/basics/service';
import { type Environment, httpUrlSetting, readSettings } from '../domain/basics/settings';

const tracingSettings = z.object({ OTEL_EXPORTER_OTLP_ENDPOINT: httpUrlSetting.optional() });
const PURCHASE = createContextKey('countersign.purchase');

const tracer = trace.getTracer('countersign');
let isOn = false;

export async function startTracing(serviceName: string, environment: Environment): Promise<Service> {
  const endpoint = readSettings(tracingSettings, environment).OTEL_EXPORTER_OTLP_ENDPOINT;
  if (!endpoint) return { stop: () => Promise.resolve() };
  const { BatchSpanProcessor, NodeTracerProvider } = await import('@opentelemetry/sdk-trace-node');
  const { OTLPTraceExporter } = await import('@opentelemetry/exporter-trace-otlp-http');
  const { resourceFromAttributes } = await import('@opentelemetry/resources');
  const provider = new NodeTracerProvider({
    resource: resourceFromAttributes({ 'service.name': serviceName }),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
    idGenerator: {
      generateTraceId() {
        const purchaseId = context.active().getValue(PURCHASE) as string | undefined;
        return purchaseId ? sha256Hex(purchaseId).slice(0, 32) : randomBytes(16).toString('hex');
      },
      generateSpanId: () => randomBytes(8).toString('hex'),
    },
  });
  provider.register();
  isOn = true;
  // A collector that is down loses spans, and nothing else.
  return { stop: () => provider.shutdown().catch(() => undefined) };
}

interface Answered {
  method: string;
  route: string;
  status: number;
  /** By `performance.now()`. */
  startedAt: number;
}

/** Recorded afterwards, because only its reply says which purchase a request made. */
export function traceRequest(purchaseId: string, { method, route, status, startedAt }: Answered): void {
  if (!isOn) return;
  const attributes = {
    'countersign.purchase': purchaseId,
    'http.request.method': method,
    'http.route': route,
    'http.response.status_code': status,
  };
  const span = context.with(about(purchaseId), () =>
    tracer.startSpan(`${method} ${route}`, { kind: SpanKind.SERVER, startTime: startedAt, attributes }),
  );
  if (status >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
  span.end();
}

interface Attempt {
  attempt: number;
  workflowType?: string;
  workflowExecution?: { workflowId: string; runId: string };
}

/** One attempt at a step, named after its workflow. */
export function traceStep<T>(
  purchaseId: string | undefined,
  step: string,
  info: Attempt,
  work: () => Promise<T>,
): Promise<T> {
  if (!isOn || !purchaseId) return work();
  const attributes: Attributes = {
    'countersign.purchase': purchaseId,
    'temporal.workflow_id': info.workflowExecution?.workflowId,
    'temporal.run_id': info.workflowExecution?.runId,
    'temporal.attempt': info.attempt,
  };
  return context.with(about(purchaseId), () => inSpan(`${info.workflowType}: ${step}`, { attributes }, work));
}

/** A call to another service, if a traced step makes it. */
export function traceCall<T>(name: string, work: () => Promise<T>): Promise<T> {
  return trace.getActiveSpan() ? inSpan(name, { kind: SpanKind.CLIENT }, work) : work();
}

const about = (purchaseId: string): Context => ROOT_CONTEXT.setValue(PURCHASE, purchaseId);

function inSpan<T>(name: string, options: SpanOptions, work: () => Promise<T>): Promise<T> {
  return tracer.startActiveSpan(name, options, async (span) => {
    try {
      return await work();
    } catch (error) {
      // Only our own words: an SDK's error can carry a key.
      span.setStatus({
        code: SpanStatusCode.ERROR,
        message: error instanceof Outage ? error.message : undefined,
      });
      throw error;
    } finally {
      span.end();
    }
  });
}
