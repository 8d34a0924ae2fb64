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
  /** The same for all captures that share a band or microchip. */
  animal: string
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
  /** Never holds a person's name: anyone may search it. */
  search_text: string
}

/** A record's tests for one pathogen, leaving out the superseded. */
export interface RecordTestRow extends Tally {
  seq: number
  pathogen_key: string
  pathogen: string
  result: Outcome
}

declare module '../../platform/db/tables.ts' {
  interface Tables {
    records: RecordRow
    record_tests: RecordTestRow
    /** SQLite alone has this table: its full-text index, by `seq`. PostgreSQL indexes `search_text` itself. */
    record_search: { rowid: number; words: string }
  }
}
