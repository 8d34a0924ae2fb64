import { keepPreviousData, useQuery } from '@tanstack/react-query'

/** Reads something of the latest check. The previous answer stays on screen, marked as such, until it comes. */
export function useReviewCall<T>(
  key: [name: string, revision: number, ...args: unknown[]],
  read: () => Promise<T>,
  enabled = true,
) {
  return useQuery({
    queryKey: key,
    queryFn: read,
    enabled,
    staleTime: Infinity,
    gcTime: 0,
    placeholderData: keepPreviousData,
  })
}
