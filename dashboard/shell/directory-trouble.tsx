import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../basics/api/client';
import { ErrorNotice } from '../basics/components';

const PATH = '/v1/merchants';

/** If a page asked for the merchants and got no answer, its empty choices must not pass for the truth. */
export function DirectoryTrouble(): ReactNode {
  const { error, refetch } = useQuery({
    queryKey: [PATH, 'all'],
    queryFn: () => api.all(PATH),
    enabled: false,
  });
  return (
    <ErrorNotice
      error={error && new Error(`Merchants cannot be listed. ${error.message}`)}
      onRetry={refetch}
    />
  );
}
