import type { Kysely } from 'kysely'
import { fieldsOf } from '../../../domain/catalogue/entities.ts'
import type { Vocabularies } from '../../../domain/catalogue/vocabularies.ts'
import { STRUCTURE } from '../../../domain/catalogue/structure.ts'
import type { ExportFormat } from '../../../domain/exports/formats.ts'
import type { Publication } from '../../../domain/exports/publication.ts'
import {
  fallsUnder,
  placePublisher,
  ROUNDING_LABELS,
  roundingStatement,
} from '../../../domain/exports/rounding.ts'
import { translator } from '../../../domain/exports/term-maps.ts'
import { captivityOf } from '../../../domain/hosts/captivity.ts'
import { today } from '../../../domain/parse/date.ts'
import { arctosFiles } from '../../../sheets/write/publish/arctos.ts'
import { writeDarwinCoreArchive } from '../../../sheets/write/publish/darwin-core.ts'
import type { HostTree, PublicationSource } from '../../../sheets/write/publish/source.ts'
import { isHuman, writeWddsCsv, writeWddsJson } from '../../../sheets/write/publish/wdds.ts'
import type { Tables } from '../../platform/db/tables.ts'
import type { Stored } from '../../store/rows/rows.ts'
import { badRequest } from '../../platform/http/errors.ts'
import type { JobOutput } from './job-output.ts'
import { publishedPools } from './published-pools.ts'
import { inBatches, readRows, type RecordEntity } from './read-rows.ts'
import type { SelectedHost } from './selection.ts'

export interface PublicationJob {
  db: Kysely<Tables>
  format: ExportFormat
  hosts: readonly SelectedHost[]
  publication: Publication
  vocabularies: Vocabularies
}

/** How often each format reads the hosts, with the survey that comes first. It only paces the progress bar. */
const PASSES: Partial<Record<ExportFormat, number>> = { dwca: 4, arctos: 3 }

async function readTrees(
  db: Kysely<Tables>,
  batch: SelectedHost[],
  placeOf: ReturnType<typeof placePublisher>,
): Promise<HostTree[]> {
  const read = async <E extends RecordEntity>(entity: E) =>
    (await readRows(db, entity, batch, [
      'id',
      ...STRUCTURE[entity].links,
      ...Object.keys(fieldsOf(entity)),
    ])) as Stored<E>[]
  const tests = await read('diagnosis')
  const superseded = new Set(tests.map((test) => test.supersedes_id))
  const diagnoses = Map.groupBy(
    tests.filter(({ id }) => !superseded.has(id)),
    (test) => test.sample_id,
  )
  const aliquots = Map.groupBy(await read('aliquot'), (aliquot) => aliquot.sample_id)
  const samples = Map.groupBy(await read('sample'), (sample) => sample.host_id)
  return (await read('host')).map((host) => ({
    host,
    place: placeOf(host),
    samples: (samples.get(host.id) ?? []).map((sample) => ({
      sample,
      aliquots: aliquots.get(sample.id) ?? [],
      diagnoses: diagnoses.get(sample.id) ?? [],
    })),
  }))
}

/** A published file presents its records as the publisher's. */
async function ownAmong(db: Kysely<Tables>, hosts: readonly SelectedHost[]): Promise<SelectedHost[]> {
  const received = await db.selectFrom('hosts').select('id').where('origin_lab', 'is not', null).execute()
  const ids = new Set(received.map(({ id }) => id))
  return hosts.filter(({ id }) => !ids.has(id))
}

/** What must be known before the first line is written. */
async function survey(batches: AsyncIterable<HostTree[]>) {
  const found = { names: new Set<string>(), rounded: 0, captives: 0, tests: 0, humanTests: 0 }
  for await (const batch of batches) {
    for (const { host, place, samples } of batch) {
      for (const name of [host.scientific_name, host.original_scientific_name])
        if (name) found.names.add(name)
      if (place.statement) found.rounded++
      if (captivityOf(host)) found.captives++
      const tests = samples.reduce((sum, { diagnoses }) => sum + diagnoses.length, 0)
      found.tests += tests
      if (tests > 0 && isHuman(host.scientific_name)) found.humanTests += tests
    }
  }
  return found
}

function roundingNotes(
  { roundTo, roundedTaxa }: Publication,
  { names, rounded }: Awaited<ReturnType<typeof survey>>,
): string[] {
  if (roundTo === null) return []
  // Too far from any record's name to be taken for a slip, such as an older synonym.
  const absent = roundedTaxa.filter((taxon) => ![...names].some((name) => fallsUnder(name, taxon)))
  const listed = absent.slice(0, 10).join(', ') + (absent.length > 10 ? ` e mais ${absent.length - 10}` : '')
  return [
    rounded > 0
      ? `Coordenadas arredondadas para ${ROUNDING_LABELS[roundTo]} e nome do local omitido em ${rounded.toLocaleString('pt-BR')} ${rounded === 1 ? 'hospedeiro' : 'hospedeiros'}. O arquivo informa isso.`
      : 'Nenhuma coordenada foi arredondada.',
    ...(absent.length > 0 ? [`Sem registros nesta exportação (confira a grafia): ${listed}.`] : []),
  ]
}

export async function writePublication(
  output: JobOutput,
  { db, format, hosts: selected, publication, vocabularies }: PublicationJob,
): Promise<void> {
  const nothing = (detail: string) => badRequest(detail, 'nothing_to_export')
  if (selected.length === 0) throw nothing('Nenhum registro foi encontrado para publicar.')
  const hosts = await ownAmong(db, selected)
  if (hosts.length === 0) throw nothing('Estes registros vieram de outro laboratório, e só ele os publica.')
  if (hosts.length < selected.length)
    output.notes.push(
      `Hospedeiros recebidos de outros laboratórios ficaram de fora: ${selected.length - hosts.length}.`,
    )
  const placeOf = placePublisher(publication)
  let done = 0
  async function* readHosts(): AsyncGenerator<HostTree[]> {
    for (const batch of inBatches(hosts)) {
      await output.report((done += batch.length) / (hosts.length * (PASSES[format] ?? 2)))
      yield await readTrees(db, batch, placeOf)
    }
  }

  const found = await survey(readHosts())
  const { roundTo, roundedTaxa, words } = publication
  const extent = roundedTaxa.length > 0 ? 'In the records of sensitive species' : 'In all records'
  const source: PublicationSource = {
    hosts: readHosts,
    publication,
    translate: translator(words, vocabularies),
    rounding: roundTo !== null && found.rounded > 0 ? `${extent}: ${roundingStatement(roundTo)}` : null,
    hasCaptives: found.captives > 0,
    today: today(),
  }
  output.notes.push(...roundingNotes(publication, found))
  if (found.captives > 0)
    output.notes.push(
      `Hospedeiros ex situ, apreendidos ou doados, que o arquivo marca como cativos: ${found.captives.toLocaleString('pt-BR')}.`,
    )
  const superseded = hosts.reduce((sum, { diagnoses }) => sum + diagnoses, 0) - found.tests
  if (superseded > 0)
    output.notes.push(`Diagnósticos substituídos por um novo teste ficaram de fora: ${superseded}.`)

  if (format === 'dwca') await output.add(writeDarwinCoreArchive(source))
  else if (format === 'arctos') {
    const files = await arctosFiles(source)
    if (files.length === 0)
      throw nothing(
        'Nenhuma amostra, alíquota ou diagnóstico destes registros está marcado para publicar no Arctos.',
      )
    for (const { suffix, content } of files) await output.add(content, { suffix })
    if (files.length > 1)
      output.notes.push(
        'O que passa do limite de colunas do Arctos está nos arquivos de excedentes, para carregar depois do principal.',
      )
  } else {
    const pools = await publishedPools(db, hosts, (batch) => readTrees(db, batch, placeOf))
    if (pools.results.length > 0)
      output.notes.push('Cada teste de um pool é uma só linha, com o código do pool e o número de animais.')
    else if (found.tests === found.humanTests)
      throw nothing('O WDDS tem uma linha por diagnóstico em animal, e estes registros não têm nenhum.')
    if (found.humanTests > 0)
      output.notes.push(
        `O WDDS não aceita dados de seres humanos. Diagnósticos que ficaram de fora: ${found.humanTests}.`,
      )
    await output.add(format === 'wdds-csv' ? writeWddsCsv(source, pools) : writeWddsJson(source, pools))
  }
}
