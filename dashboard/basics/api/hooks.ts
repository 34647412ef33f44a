import {
  keepPreviousData,
  QueryCache,
  QueryClient,
  type QueryFilters,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { useLocation, useNavigate, useParams, useSearchParams } from 'react-router';
import { type QueryParameters, withQuery } from '../../../client/api-client';
import type { Page } from '../../../domain/basics/fields';
import { Refusal } from '../../../domain/basics/refusal';
import { api } from './client';

export const SESSION_PATH = '/v1/session';
const PAGE_SIZE = 25;

const statusOf = (error: Error): number => (error instanceof Refusal ? error.status : 500);

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error) {
      if (statusOf(error) === 401) void queryClient.invalidateQueries({ queryKey: [SESSION_PATH] });
    },
  }),
  // A browser that believes it is offline can still reach a stack on the same machine.
  defaultOptions: {
    queries: { networkMode: 'always', retry: (failures, error) => failures < 1 && statusOf(error) >= 500 },
    mutations: { networkMode: 'always' },
  },
});

interface ReadOptions {
  /** Reads again this often while the page is in view. */
  refreshMs?: number;
  /** Never shows what an earlier visit read. */
  alwaysFresh?: boolean;
}

/** Reads a path. With null, it reads nothing. */
export function useGet<T>(
  path: string | null,
  { refreshMs, alwaysFresh }: ReadOptions = {},
): UseQueryResult<T> {
  return useQuery({
    ...(alwaysFresh ? { queryKey: [path, 'fresh'], gcTime: 0 } : { queryKey: [path] }),
    queryFn: () => api.get<T>(path ?? ''),
    enabled: path !== null,
    refetchInterval: refreshMs,
  });
}

/** Reads a whole list: for choices and names, not for long tables. */
export function useAll<T>(path: string | null, { refreshMs }: ReadOptions = {}): UseQueryResult<T[]> {
  return useQuery({
    queryKey: [path, 'all'],
    queryFn: () => api.all<T>(path ?? ''),
    enabled: path !== null,
    refetchInterval: refreshMs,
  });
}

export interface PagedList<T> {
  query: UseQueryResult<Page<T>>;
  pageNumber: number;
  previous?: () => void;
  next?: () => void;
}

/** Where the reader is in a list. It lives in the browser's history, so that Back returns to the same page. */
function usePlace<T>(list: string, first: T): [T, (place: T) => void] {
  const location = useLocation();
  const navigate = useNavigate();
  const places = location.state as Record<string, T> | null;
  const { search, hash } = location;
  return [
    places?.[list] ?? first,
    (place) => void navigate({ search, hash }, { replace: true, state: { ...places, [list]: place } }),
  ];
}

/** Reads a list a page at a time, and goes back to its first page when the filters change. */
export function usePaged<T>(
  path: string,
  filters: QueryParameters = {},
  { refreshMs }: ReadOptions = {},
): PagedList<T> {
  const list = withQuery(path, { limit: PAGE_SIZE, ...filters });
  const [cursors, setCursors] = usePlace<string[]>(list, []);
  const url = withQuery(list, { cursor: cursors.at(-1) });
  const query = useQuery({
    queryKey: [url],
    queryFn: () => api.get<Page<T>>(url),
    placeholderData: keepPreviousData,
    refetchInterval: refreshMs,
  });
  const nextCursor = query.data?.nextCursor;
  const turnTo = (to: string[]) => (): void => {
    if (!query.isPlaceholderData) setCursors(to);
  };
  return {
    query,
    pageNumber: cursors.length + 1,
    previous: cursors.length > 0 ? turnTo(cursors.slice(0, -1)) : undefined,
    next: nextCursor ? turnTo([...cursors, nextCursor]) : undefined,
  };
}

/** Reads a short list whole, then searches and pages it here. */
export function useSearched<T>(
  path: string,
  search: string,
  textOf: (row: T) => string,
  { refreshMs }: ReadOptions = {},
): PagedList<T> {
  const [start, setStart] = usePlace(`${path} ${search}`, 0);
  const words = search.toLowerCase().split(/\s+/);
  const query = useQuery({
    queryKey: [path, 'all'],
    queryFn: () => api.all<T>(path),
    refetchInterval: refreshMs,
    select(rows): Page<T> {
      const found = rows.filter((row) => words.every((word) => textOf(row).toLowerCase().includes(word)));
      const end = start + PAGE_SIZE;
      return { items: found.slice(start, end), nextCursor: found.length > end ? String(end) : null };
    },
  });
  return {
    query,
    pageNumber: start / PAGE_SIZE + 1,
    previous: start > 0 ? () => setStart(start - PAGE_SIZE) : undefined,
    next: query.data?.nextCursor ? () => setStart(start + PAGE_SIZE) : undefined,
  };
}

/** Invalidation alone lets a first read that is under way stand, although it may have missed the change. */
export async function readAgain(filters?: QueryFilters): Promise<void> {
  await queryClient.cancelQueries(filters);
  await queryClient.invalidateQueries(filters);
}

export type Action<Input = void, Result = unknown> = UseMutationResult<Result, Error, Input>;

/** A write. Whether it works or not, everything on screen is read again. `api` sees to its Idempotency-Key. */
export function useAction<Input = void, Result = unknown>(
  run: (input: Input) => Promise<Result>,
  onDone?: (result: Result) => unknown,
): Action<Input, Result> {
  // The second click of a double click comes before `isPending` has rendered, so it joins the first.
  const running = useRef(new Map<Input, Promise<Result>>()).current;
  return useMutation({
    mutationFn(input: Input) {
      const result = running.get(input) ?? run(input).finally(() => running.delete(input));
      running.set(input, result);
      return result;
    },
    onSuccess: (result) => void onDone?.(result),
    onSettled: () => readAgain(),
  });
}

/** What a form was filled from, whatever is read later. Pass it to `api.put` or `api.patch`. */
export function useAsOpened<T>(current: T): T {
  return useState(current)[0];
}

/** A filter that lives in the address bar, so that a filtered list can be bookmarked and shared. */
export function useFilter(name: string): [string, (value: string) => void] {
  const [parameters, setParameters] = useSearchParams();
  function set(value: string): void {
    const changed = new URLSearchParams(location.search);
    if (value) changed.set(name, value);
    else changed.delete(name);
    setParameters(changed, { replace: true });
  }
  return [parameters.get(name) ?? '', set];
}

/** The page's `:id`, safe to put in a path. */
export function usePathId(): string {
  return encodeURIComponent(useParams().id ?? '');
}
