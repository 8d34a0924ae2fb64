import type { Kysely } from 'kysely'
import type { ExportCounts, ExportRequest } from '../../../domain/exports/schemas.ts'
import type { Tables } from '../../platform/db/tables.ts'
import { filteredRecords, type Viewer } from '../../store/list/filter.ts'

/** A host with those of its samples that an export holds. It carries ids and counts alone, to stay small. */
export interface SelectedHost {
  id: number
  sampleIds: number[]
  aliquots: number
  diagnoses: number
}

type Scope = Pick<ExportRequest, 'filters' | 'allData'>

/** The list's own query, so drafts and the bin are left out. Only `allData` reaches other people's records. */
export function recordsInScope(db: Kysely<Tables>, { filters, allData }: Scope, viewer: Viewer) {
  return filteredRecords(db, { ...filters, filtro_responsavel: allData ? 'todas' : 'minhas' }, viewer, 'all')
}

export async function selectHosts(db: Kysely<Tables>, scope: Scope, viewer: Viewer): Promise<SelectedHost[]> {
  const records = await recordsInScope(db, scope, viewer)
    .select(['r.host_id', 'r.sample_id', 'r.total_aliquotas', 'r.total_diagnosticos'])
    .orderBy('r.host_id')
    .orderBy('r.sample_id')
    .execute()
  const hosts: SelectedHost[] = []
  for (const record of records) {
    let host = hosts.at(-1)
    if (host?.id !== record.host_id)
      hosts.push((host = { id: record.host_id, sampleIds: [], aliquots: 0, diagnoses: 0 }))
    if (record.sample_id !== null) host.sampleIds.push(record.sample_id)
    host.aliquots += record.total_aliquotas
    host.diagnoses += record.total_diagnosticos
  }
  return hosts
}

export function countInScope(db: Kysely<Tables>, scope: Scope, viewer: Viewer): Promise<ExportCounts> {
  return recordsInScope(db, scope, viewer)
    .select(({ fn, lit }) => [
      fn.count<number>('r.host_id').distinct().as('hospedeiros'),
      fn.count<number>('r.sample_id').as('amostras'),
      fn.coalesce(fn.sum<number>('r.total_aliquotas'), lit(0)).as('aliquotas'),
      fn.coalesce(fn.sum<number>('r.total_diagnosticos'), lit(0)).as('diagnosticos'),
    ])
    .executeTakeFirstOrThrow()
}

export function rowsOf(host: SelectedHost): number {
  return 1 + host.sampleIds.length + host.aliquots + host.diagnoses
}

export function countRows(hosts: readonly SelectedHost[]): number {
  return hosts.reduce((sum, host) => sum + rowsOf(host), 0)
}

/** Runs of whole hosts, each of at most `maxRows` rows unless one host alone has more. */
export function splitByRows(hosts: readonly SelectedHost[], maxRows: number): SelectedHost[][] {
  const runs: SelectedHost[][] = []
  let rows = Infinity
  for (const host of hosts) {
    if ((rows += rowsOf(host)) > maxRows) {
      runs.push([])
      rows = rowsOf(host)
    }
    runs.at(-1)?.push(host)
  }
  return runs
}
