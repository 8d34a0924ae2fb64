import { splitCatalogNumber, splitSampleId } from '../../../domain/catalogue/codes.ts'
import { termLabel, type Vocabularies } from '../../../domain/catalogue/vocabularies.ts'
import { detectionOf } from '../../../domain/diagnoses/detection.ts'
import { animalId, markKey } from '../../../domain/hosts/animal.ts'
import { captivityOf } from '../../../domain/hosts/captivity.ts'
import type { Point } from '../../../domain/places/points.ts'
import { findState } from '../../../domain/places/states.ts'
import { outcomeOf, STATUSES, statusOf, type Tally } from '../../../domain/records/status.ts'
import { fold, squash } from '../../../domain/text.ts'
import { formerIdsIn } from '../rows/rows.ts'
import { BETWEEN_ITEMS } from '../tallies/counted.ts'
import { mapCell } from '../tallies/map-sums.ts'
import { codeWords, markWords, searchWords } from './search.ts'
import type { AliquotSource, DiagnosisSource, HostSource, SampleSource, Sources } from './sources.ts'
import type { RecordRow, RecordTestRow } from './tables.ts'
import { traitsOf, workOf } from './traits.ts'

export interface FlatRecord {
  /** Its `seq`, `traits_id`, `work_id` and `tally_round` are still to be given. */
  row: RecordRow
  tests: Omit<RecordTestRow, 'seq'>[]
  traits: string
  work: string
}

/** What is worked out once for all of a host's rows. */
interface OfHost {
  text: string
  captive: number
  traits: string
}

export type Locate = (uf: string, municipality: string) => Point | null

/** V8 keeps two bytes a letter in a text that once had an accent apart, and in every text that is made of it. */
function compacted(text: string): string {
  return JSON.parse(JSON.stringify(text)) as string
}

/** Species, places and people repeat through an import, and folding them is most of the work. */
function remembered(compute: (text: string) => string): (text: string | null | undefined) => string {
  const known = new Map<string, string>()
  return (text) => {
    if (!text) return ''
    let value = known.get(text)
    if (value === undefined) known.set(text, (value = compacted(compute(text))))
    return value
  }
}

/** The bar keeps a term from matching across two fields. */
function piece(words: string): string {
  return ` ${words} |`
}

function idPiece(id: string | null): string {
  return id ? piece(searchWords(id)) : ''
}

function codePiece(code: string | null): string {
  return code ? piece(codeWords(code)) : ''
}

/** A merged record's catalogue number finds the host whole, or by its serial alone. */
function formerPiece(id: string): string {
  const serial = splitCatalogNumber(id)?.serial
  return serial === undefined ? codePiece(id) : idPiece(id) + piece(String(serial))
}

function distinctItems(items: readonly (string | null)[]): string {
  return items.filter((item, at) => item && items.indexOf(item) === at).join(BETWEEN_ITEMS)
}

function count(tally: Tally, result: string | null): void {
  if (result === 'positivo') tally.positives += 1
  else if (result === 'negativo') tally.negatives += 1
  else tally.inconclusives += 1
}

/** By a tested pathogen's folded name, its other names and those of the groups that include it. */
export type PathogenNames = ReadonlyMap<string, readonly string[]>

/** Gives the function that turns sources into flat rows. It keeps its caches for as long as it is held. */
export function createFlattener(
  locate: Locate,
  { sample_type, technique: techniques }: Vocabularies,
): (sources: Sources, pathogens: PathogenNames) => FlatRecord[] {
  const key = remembered(fold)
  const words = remembered((text) => piece(searchWords(text)))
  const stateWords = remembered((uf) => words(`${uf} ${findState(uf)?.name ?? ''}`))
  const materialWords = remembered((code) => words(termLabel(sample_type, code)))
  const detection = remembered((code) => detectionOf(techniques, code))
  const permitKey = remembered(squash)
  const points = new Map<string, Point | null>()

  function pointOf(host: HostSource): Point | null {
    const place = `${host.state_province} ${host.municipality}`
    if (!points.has(place)) points.set(place, locate(host.state_province ?? '', host.municipality ?? ''))
    return points.get(place) ?? null
  }

  function permitUse(row: HostSource | SampleSource | null): string | null {
    return row?.event_date && row.sis_bio ? `${row.event_date} ${permitKey(row.sis_bio)}` : null
  }

  function hostText(host: HostSource): string {
    const serial = splitCatalogNumber(host.catalog_number ?? '')?.serial
    return (
      words(host.scientific_name) +
      (host.original_scientific_name === host.scientific_name ? '' : words(host.original_scientific_name)) +
      words(host.vernacular_name) +
      words(host.municipality) +
      stateWords(host.state_province) +
      words(host.place_name) +
      words(host.project) +
      codePiece(host.other_catalog_numbers) +
      formerIdsIn(host.former_ids).map(formerPiece).join('') +
      codePiece(host.siss_geo_number) +
      codePiece(host.sinan_number) +
      codePiece(host.gal_number) +
      (host.individual_mark ? piece(markWords(host.individual_mark)) : '') +
      (serial === undefined ? codePiece(host.catalog_number) : piece(String(serial)))
    )
  }

  function sampleText(sample: SampleSource, aliquots: AliquotSource[], diagnoses: DiagnosisSource[]): string {
    const id = sample.material_sample_id ?? ''
    let text = ''
    if (splitSampleId(id) === null) text = codePiece(id)
    // A tube's id begins with its sample's.
    else if (aliquots.length === 0) text = idPiece(id)
    for (const aliquot of aliquots)
      text += idPiece(aliquot.tube_id) + codePiece(aliquot.other_material_entity)
    for (const diagnosis of diagnoses) {
      const code = diagnosis.diagnostico_id
      text +=
        (code?.startsWith('DIAG-') ? idPiece(code) : codePiece(code)) + idPiece(diagnosis.genbank_accession)
      text += words(diagnosis.run)
    }
    return (
      text +
      materialWords(sample.material_sample) +
      words(sample.body_part) +
      words(sample.tags) +
      codePiece(sample.other_sample_id) +
      codePiece(sample.colecao_voucher) +
      codePiece(sample.colecao_numero) +
      codePiece(sample.colecao_host_id)
    )
  }

  function pathogenText(diagnoses: DiagnosisSource[], pathogens: PathogenNames): string {
    const pieces = new Set<string>()
    for (const { patogeno_scientific_name: name } of diagnoses)
      for (const each of [name, ...(pathogens.get(key(name)) ?? [])]) pieces.add(words(each))
    return [...pieces].join('')
  }

  function testsOf(diagnoses: DiagnosisSource[], overall: Tally): FlatRecord['tests'] {
    const tests: FlatRecord['tests'] = []
    for (const diagnosis of diagnoses) {
      const { patogeno_scientific_name: pathogen, sample_attribute, superseded_by } = diagnosis
      if (superseded_by !== null || !pathogen) continue
      const pathogen_key = key(pathogen)
      const technique = diagnosis.diagnostic_technique ?? ''
      let test = tests.find((known) => known.pathogen_key === pathogen_key && known.technique === technique)
      if (!test) {
        test = {
          pathogen_key,
          pathogen,
          technique,
          serology: Number(detection(technique) === 'serology'),
          result: 'sem_teste',
          positives: 0,
          negatives: 0,
          inconclusives: 0,
        }
        tests.push(test)
      }
      count(test, sample_attribute)
      count(overall, sample_attribute)
      test.result = outcomeOf(test)
    }
    return tests
  }

  function flatten(
    host: HostSource,
    { text, captive, traits }: OfHost,
    sample: SampleSource | null,
    sources: Sources,
    pathogens: PathogenNames,
  ): FlatRecord {
    const aliquots = (sample && sources.aliquotsOf.get(sample.id)) ?? []
    const diagnoses = (sample && sources.diagnosesOf.get(sample.id)) ?? []
    const overall = { positives: 0, negatives: 0, inconclusives: 0 }
    const tests = testsOf(diagnoses, overall)
    const counts = {
      total_aliquotas: aliquots.length,
      total_diagnosticos: diagnoses.length,
      tem_colecao: sample?.depositado_colecao === 1,
    }
    const exact = host.decimal_latitude !== null && host.decimal_longitude !== null
    const point = exact ? null : pointOf(host)
    const latitude = exact ? host.decimal_latitude : (point?.latitude ?? null)
    const longitude = exact ? host.decimal_longitude : (point?.longitude ?? null)
    const date = sample?.event_date ?? host.event_date ?? ''
    const catalogNumber = host.catalog_number ?? ''
    let modified = host.modified
    for (const part of [sample ?? host, ...aliquots, ...diagnoses])
      if (part.modified > modified) modified = part.modified

    const row: RecordRow = {
      seq: 0,
      host_id: host.id,
      sample_id: sample?.id ?? null,
      owner_id: host.owner_id,
      progress: sample ? STATUSES[statusOf(counts)].progress : 0,
      has_aliquots: Number(aliquots.length > 0),
      tem_colecao: Number(counts.tem_colecao),
      result: outcomeOf(overall),
      species_key: key(host.scientific_name),
      material_sample: sample?.material_sample ?? '',
      state_province: host.state_province ?? '',
      municipality_key: key(host.municipality),
      project_key: key(host.project),
      event_date: date,
      event_month: date.slice(0, 7),
      collector_key: key(sample?.recorded_by),
      animal: animalId(host) ?? String(host.id),
      mark_key: markKey(host.individual_mark),
      latitude,
      longitude,
      approximate: Number(!exact),
      catalog_number: catalogNumber,
      total_aliquotas: aliquots.length,
      total_diagnosticos: diagnoses.length,
      colecao_tombada: Number(counts.tem_colecao && Boolean(sample?.colecao_numero)),
      created_by_id: (sample ?? host).created_by_id,
      modified,
      material_sample_id: sample?.material_sample_id ?? null,
      other_catalog_numbers: host.other_catalog_numbers,
      scientific_name: host.scientific_name,
      vernacular_name: host.vernacular_name,
      municipality: host.municipality,
      project: host.project,
      recorded_by: sample?.recorded_by ?? null,
      tags: sample?.tags ?? null,
      body_part: sample?.body_part ?? null,
      captive,
      traits_id: 0,
      work_id: 0,
      tally_round: 0,
      map_cell: mapCell(latitude, longitude, Number(!exact)),
      categories: distinctItems(diagnoses.map((diagnosis) => diagnosis.target_pathogen)),
      permit_uses: distinctItems([permitUse(host), permitUse(sample)]),
      search_text:
        text +
        (sample?.material_sample_id?.startsWith(catalogNumber) ? '' : idPiece(catalogNumber)) +
        (sample ? sampleText(sample, aliquots, diagnoses) + pathogenText(diagnoses, pathogens) : ''),
    }
    return { row, tests, traits, work: workOf(host, sample, tests) }
  }

  return (sources, pathogens) =>
    sources.hosts.flatMap((host) => {
      const captive = Number(captivityOf(host) !== null)
      const ofHost = { text: hostText(host), captive, traits: traitsOf(host, captive) }
      return (sources.samplesOf.get(host.id) ?? [null]).map((sample) =>
        flatten(host, ofHost, sample, sources, pathogens),
      )
    })
}
