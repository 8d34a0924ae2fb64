import { useSearchParams } from 'react-router-dom'
import {
  type PrevalenceQuery,
  prevalenceQuerySchema,
} from '../../../electron/domain/statistics/prevalence.ts'
import { surveillanceQuerySchema } from '../../../electron/domain/statistics/surveillance.ts'
import { changeAddress } from '../records/use-list-state.ts'

type Name = keyof PrevalenceQuery

export const PANEL_FILTERS: readonly Name[] = surveillanceQuerySchema.keyof().options

/** The page's query is its address, so the way back from a cell's records finds it as it was. What makes no sense is ignored. */
export function useQueryState(names: readonly Name[]) {
  const [params, setParams] = useSearchParams()
  const usable = names.filter(
    (name) => params.get(name) && prevalenceQuerySchema.shape[name].safeParse(params.get(name)).success,
  )
  return {
    query: prevalenceQuerySchema.parse(Object.fromEntries(usable.map((name) => [name, params.get(name)]))),
    change: (changes: Partial<Record<Name, string | number | boolean | null>>) =>
      changeAddress(setParams, changes),
  }
}
