import type { Outcome, Tally } from '../../../domain/records/status.ts'

/**
 * One row per finished sample, and one per finished host that has none. Drafts and the bin are not here. A column that
 * is sorted or filtered holds '' for a blank, because the two databases sort nulls at opposite ends.
 */
export interface RecordRow {
  /** Taken anew whenever the record changes, so every index that ends in it is also in order of modification. */
  seq: number
  host_id: number
  /** The record's id; null for a host with no sample. */
  sample_id: number | null
  owner_id: number
  /** The status's progress; 0 for a host with no sample. */
  progress: number
  has_aliquots: number
  tem_colecao: number
  result: Outcome
  species_key: string
  material_sample: string
  state_province: string
  municipality_key: string
  project_key: string
  /** The sample's date, or else the capture's. */
  event_date: string
  event_month: string
  collector_key: string
  /** The `animalId` of a marked host, and the row's id of any other. */
  animal: string
  mark_key: string | null
  latitude: number | null
  longitude: number | null
  /** 1 where the point is the municipality's. */
  approximate: number
  catalog_number: string
  total_aliquotas: number
  total_diagnosticos: number
  colecao_tombada: number
  created_by_id: number | null
  modified: string
  material_sample_id: string | null
  other_catalog_numbers: string | null
  scientific_name: string | null
  vernacular_name: string | null
  municipality: string | null
  project: string | null
  recorded_by: string | null
  tags: string | null
  body_part: string | null
  /** 1 for an animal that is kept ex situ, or was donated or seized. */
  captive: number
  traits_id: number
  work_id: number
  /** The round of the tallies that holds this row. */
  tally_round: number
  map_cell: number
  /** Those of its tests, superseded ones too. Like `permit_uses`, it is kept so that the tallies can subtract it. */
  categories: string
  /** The date of the capture and of the sample, each with a space and its squashed SISBio number. */
  permit_uses: string
  /** Never holds a person's name: anyone may search it. */
  search_text: string
}

/** A record's tests for one pathogen by one technique, leaving out the superseded. */
export interface RecordTestRow extends Tally {
  seq: number
  pathogen_key: string
  pathogen: string
  result: Outcome
  technique: string
  /** 1 where the technique finds antibodies. */
  serology: number
}

/** A combination that some record has or had. Rows are only ever added, and a blank is ''. */
export interface TraitsRow {
  id: number
  digest: string
  sex: string
  life_stage: string
  captive: number
  class_key: string
  order_key: string
  family_key: string
  genus_key: string
  class_name: string
  order_name: string
  family_name: string
  genus_name: string
}

/** The same, of the work that was done on a record. */
export interface WorkRow {
  id: number
  digest: string
  /** The SISBio and CEUA numbers of the host and of the sample, squashed, between bars. */
  permit_keys: string
  /** The same as they were typed, in JSON. */
  permits: string
  /** The codes of its standing tests' techniques, between bars. */
  techniques: string
  has_serology: number
}

/** Says that a filter by `name_key` includes the tests for `pathogen_key`. Only pathogens that were tested are here. */
export interface PathogenGroupRow {
  name_key: string
  pathogen_key: string
  /** Null where the key is a common or former name, or another spelling. */
  name: string | null
  common_names: string | null
  /** 1 for the pathogen itself, under its listed name; 0 for a group above it. */
  is_nearest: number
}

declare module '../../platform/db/tables.ts' {
  interface Tables {
    records: RecordRow
    record_tests: RecordTestRow
    record_traits: TraitsRow
    record_work: WorkRow
    pathogen_groups: PathogenGroupRow
    /** SQLite alone has this table: its full-text index, by `seq`. PostgreSQL indexes `search_text` itself. */
    record_search: { rowid: number; words: string }
  }
}
