import type { CheckLists } from '../domain/imports/sheet-calls.ts'
import type { Api } from './api.ts'
import { listNames } from './taxonomy.ts'

export async function fetchCheckLists(api: Api, capabilities: readonly string[]): Promise<CheckLists> {
  const [names, terms] = await Promise.all([
    listNames(api),
    capabilities.includes('vocabularies') ? api.call('vocabularies.added') : [],
  ])
  return { ...names, terms }
}
