import { useMemo } from 'react'
import {
  buildVocabularies,
  BUILT_IN_VOCABULARIES,
  type Term,
  type Vocabularies,
} from '../../electron/domain/catalogue/vocabularies.ts'
import { useCapability, useSession } from './app-state.ts'
import { useCall } from './use-call.ts'

/** The terms in force. They are the built-in ones alone for a visitor, on a base server and while the rest load. */
export function useVocabularies(): Vocabularies {
  const offered = useCapability('vocabularies')
  const { user, locked } = useSession()
  const { data } = useCall('vocabularies.added', undefined, {
    enabled: offered && !locked && user?.must_change_password === false,
    staleTime: 60_000,
  })
  return useMemo(() => (data?.length ? buildVocabularies(data) : BUILT_IN_VOCABULARIES), [data])
}

/** A list's terms, as a `Select` takes them. */
export function termOptions(terms: readonly Term[]): { value: string; label: string }[] {
  return terms.map(({ code, label }) => ({ value: code, label }))
}
