import { boxKey } from '../domain/catalogue/identifiers.ts'
import type { CheckLists } from '../domain/imports/sheet-calls.ts'
import type { Api } from './api.ts'
import { listNames } from './taxonomy.ts'

export async function fetchCheckLists(api: Api, capabilities: readonly string[]): Promise<CheckLists> {
  const [names, terms, boxes] = await Promise.all([
    listNames(api),
    capabilities.includes('vocabularies') ? api.call('vocabularies.added') : [],
    capabilities.includes('storage') ? api.call('tubes.boxes') : [],
  ])
  const grids: CheckLists['grids'] = boxes
    .filter(({ declared }) => declared)
    .map((box) => [boxKey(box) ?? '', box])
  return { ...names, terms, grids }
}
