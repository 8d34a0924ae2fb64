import { useQueryClient } from '@tanstack/react-query'

/** An import or its undoing can change any kind of record. What was read of the open file stays as it is. */
export function useOutdateRecords(): () => void {
  const client = useQueryClient()
  return () =>
    void client.invalidateQueries({
      predicate: ({ queryKey: [name] }) => name === 'imports.history' || !String(name).startsWith('imports.'),
    })
}
