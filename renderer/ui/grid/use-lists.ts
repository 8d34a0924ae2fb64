import { useMemo } from 'react'
import { useCall } from '../use-call.ts'
import { useVocabularies } from '../use-vocabularies.ts'
import { type Lists, listsOf } from './lists.ts'

/** Undefined while the species load. Should they fail to, every name is accepted with a warning. */
export function useLists(): Lists | undefined {
  const vocabularies = useVocabularies()
  const { data, isPending } = useCall('taxonomy.names', undefined, { staleTime: 5 * 60_000 })
  return useMemo(
    () => (isPending ? undefined : listsOf(vocabularies, data?.taxa ?? [])),
    [vocabularies, data, isPending],
  )
}
