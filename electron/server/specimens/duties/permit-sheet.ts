import type { z } from 'zod'
import { joined } from '../../../domain/animals/describe.ts'
import { permitSheet } from '../../../domain/duties/permit-sheet.ts'
import { type periodSchema, type Permit, reportYear } from '../../../domain/duties/permits.ts'
import { today } from '../../../domain/parse/date.ts'
import { squash } from '../../../domain/text.ts'
import { invalid } from '../../platform/http/errors.ts'
import { filteredRecords, type Viewer } from '../../store/list/filter.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import type { Db } from '../../store/visibility/find.ts'
import { readWholeDate } from './permits.ts'

const WHERE = ['tube_status', 'storage_location', 'freezer', 'sent_to', 'returned_date'] as const

/** By sample, where its tubes are kept, to whom they were sent and are not back, and whether any was used up. */
async function destinations(db: Db, sampleIds: readonly (number | null)[]) {
  const tubes = await rowsWhere(db, 'aliquots', 'sample_id', sampleIds, ['sample_id', ...WHERE])
  const places = [...Map.groupBy(tubes, ({ sample_id }) => sample_id)].map(([id, own]) => {
    const names = own.flatMap(
      ({ tube_status: status, storage_location, freezer, sent_to, returned_date }) => [
        status === 'esgotado' ? 'Tubo esgotado' : status !== 'enviado' && (storage_location ?? freezer),
        sent_to && !returned_date && `Enviada a ${sent_to}`,
      ],
    )
    return [id, [...new Set(names.filter(Boolean).map(String))].sort()] as const
  })
  return new Map(places)
}

export async function readPermitSheet(
  db: Db,
  viewer: Viewer,
  permit: Permit,
  typed: z.output<typeof periodSchema>,
) {
  const year = reportYear(permit, today())
  const from = typed.from ? readWholeDate('from', typed.from) : year.from
  const to = typed.to ? readWholeDate('to', typed.to) : year.to
  if (to < from) throw invalid({ to: ['O fim do período não pode ser anterior ao início.'] })

  const { kind, number } = permit
  const rows = await filteredRecords(db, { permit: number, filtro_responsavel: 'minhas' }, viewer, 'all')
    .innerJoin('hosts as h', 'h.id', 'r.host_id')
    .leftJoin('samples as s', 's.id', 'r.sample_id')
    .select([
      'r.host_id',
      'r.sample_id',
      `h.${kind} as of_host`,
      `s.${kind} as of_sample`,
      'h.scientific_name',
    ])
    .select([
      'h.municipality',
      'h.state_province',
      'h.place_name',
      'h.decimal_latitude',
      'h.decimal_longitude',
    ])
    .select(['h.sampling_protocol', 'h.pathway', 'h.event_date as captured', 's.event_date as collected'])
    .select([
      's.material_sample',
      's.body_part',
      's.depositado_colecao',
      's.colecao_instituicao',
      's.colecao_local',
    ])
    .where('h.origin_lab', 'is', null)
    .execute()
  // A host or a sample with no number of its own goes by the other's.
  const isUnder = (own: string | null, other: string | null): boolean =>
    squash(own ?? other ?? '') === squash(number)
  const hosts = new Map(
    rows.filter((row) => isUnder(row.of_host, row.of_sample)).map((row) => [row.host_id, row]),
  )
  const samples = rows.filter((row) => row.sample_id && isUnder(row.of_sample, row.of_host))
  const places = await destinations(
    db,
    samples.map(({ sample_id }) => sample_id),
  )
  const taken = {
    captures: Array.from(hosts.values(), (row) => ({ ...row, date: row.captured })),
    samples: samples.map((row) => ({
      ...row,
      date: row.collected ?? row.captured,
      destination: joined(
        row.depositado_colecao === 1 &&
          `Coleção: ${row.colecao_instituicao ?? row.colecao_local ?? 'não informada'}`,
        ...(places.get(row.sample_id) ?? []),
      ),
    })),
  }
  return { from, to, document: permitSheet(permit, { from, to }, taken, await loadVocabularies(db)) }
}
