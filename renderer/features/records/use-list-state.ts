import { useMediaQuery } from '@mantine/hooks'
import { useMemo } from 'react'
import { type SetURLSearchParams, useSearchParams } from 'react-router-dom'
import { z } from 'zod'
import {
  DEFAULT_ORDERING,
  EXTRA_FILTERS,
  orderingSchema,
  type RecordFilter,
  recordFilterSchema,
} from '../../../electron/domain/records/filter.ts'
import { useCapability } from '../../ui/app-state.ts'

const recordId = z.coerce.number().int().positive().max(2_147_483_647).optional().catch(undefined)

const placeSchema = z.object({
  aba: z.enum(['registros', 'sem-amostra', 'lixeira']).catch('registros'),
  vista: z.enum(['tabela', 'cards', 'mapa']).catch('tabela'),
  ordering: orderingSchema.catch(DEFAULT_ORDERING),
  page: z.coerce.number().int().min(1).max(10_000_000).catch(1),
  /** The record whose details are open, and the one being edited. */
  registro: recordId,
  edit: recordId,
})

type Place = z.infer<typeof placeSchema>

export type Tab = Place['aba']
export type View = Place['vista']

export interface ListState extends Place {
  filter: RecordFilter
  /** Anything but a dialog or the view takes the list back to its first page. */
  change: (changes: Partial<Place> & RecordFilter, options?: { push?: boolean }) => void
  clearFilters: () => void
}

const FILTER_NAMES = recordFilterSchema.keyof().options
const KEEP_PAGE = ['page', 'vista', 'registro', 'edit']

/** Sets these parameters of the page's address, and removes those given as blank. */
export function changeAddress(
  setParams: SetURLSearchParams,
  changes: Record<string, string | number | boolean | null | undefined>,
  { push = false } = {},
): void {
  // Read from the address itself: the router's copy lags behind two changes made in quick succession.
  const next = new URLSearchParams(window.location.hash.split('?')[1])
  if (Object.keys(changes).some((name) => !KEEP_PAGE.includes(name))) next.delete('page')
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined || value === null || value === '') next.delete(name)
    else next.set(name, String(value))
  }
  setParams(next, { replace: !push, preventScrollReset: true })
}

function stateOf(params: URLSearchParams, setParams: SetURLSearchParams, extras: boolean): ListState {
  const given = Object.fromEntries([...params].filter(([, value]) => value !== ''))
  const unknownHere: readonly string[] = extras ? [] : EXTRA_FILTERS
  const usable = FILTER_NAMES.filter(
    (name) =>
      name in given &&
      !unknownHere.includes(name) &&
      recordFilterSchema.shape[name].safeParse(given[name]).success,
  )
  const place = placeSchema.parse(given)

  const change: ListState['change'] = (changes, options) => changeAddress(setParams, changes, options)

  return {
    ...place,
    aba: extras ? place.aba : 'registros',
    filter: recordFilterSchema.parse(Object.fromEntries(usable.map((name) => [name, given[name]]))),
    change,
    clearFilters: () => change(Object.fromEntries(FILTER_NAMES.map((name) => [name, undefined]))),
  }
}

/** The list's whole state is its address, so any screen can link to it. A value that makes no sense is ignored. */
export function useListState(): ListState {
  const [params, setParams] = useSearchParams()
  const extras = useCapability('records')
  return useMemo(() => stateOf(params, setParams, extras), [params, setParams, extras])
}

/** The address without its open dialogs and the parameters named, in one spelling. */
export function queryWithout(params: URLSearchParams, ...names: string[]): string {
  const kept = new URLSearchParams(
    [...params].filter(([name]) => !['registro', 'edit', ...names].includes(name)),
  )
  kept.sort()
  return kept.toString()
}

/** Whether the table's columns no longer fit the window. The style sheet has the same limit. */
export function useNarrow(): boolean {
  return useMediaQuery('(max-width: 1259px)', false, { getInitialValueInEffect: false })
}
