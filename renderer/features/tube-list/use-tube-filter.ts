import { useSearchParams } from 'react-router-dom'
import {
  type OwnFilter,
  ownFilterSchema,
  type TubeFilter,
  tubeFilterSchema,
} from '../../../electron/domain/tube-list/filter.ts'
import { type ListState, useListState } from '../records/use-list-state.ts'

export interface TubeListState {
  /** The filters of the records, and the page. */
  records: ListState
  filter: TubeFilter
  change(changes: TubeFilter): void
  clear(): void
}

/** The address holds the whole filter, so any screen can link to it. A value that makes no sense is ignored. */
export function useTubeFilter(): TubeListState {
  const [params] = useSearchParams()
  const records = useListState()
  const given = Object.entries(ownFilterSchema.shape).flatMap(([name, schema]) => {
    const { data } = schema.safeParse(params.get(name) || undefined)
    return data === undefined ? [] : [[name, data] as const]
  })
  const own: OwnFilter = ownFilterSchema.parse(Object.fromEntries(given))
  const clear = () =>
    records.change(Object.fromEntries(tubeFilterSchema.keyof().options.map((name) => [name, undefined])))
  return {
    records: { ...records, aba: 'registros', clearFilters: clear },
    filter: { ...records.filter, ...own },
    change: records.change,
    clear,
  }
}
