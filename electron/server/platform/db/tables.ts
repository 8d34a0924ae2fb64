import type { Generated } from 'kysely'
import type { Entity, Values } from '../../../domain/catalogue/entities.ts'
import type { DutyTables } from './duty-tables.ts'
import type { ReportTables } from './report-tables.ts'
import type { PackageTables } from './package-tables.ts'
import type { RunTables } from './run-tables.ts'
import type { ShipmentTables } from './shipment-tables.ts'
import type { LiveSyncTables, SyncTables } from './sync-tables.ts'

type AsCell<V> = V extends boolean ? number : V extends object ? string : V

/** What tracks every row that change sets write. */
interface Tracking {
  id: Generated<number>
  uuid: string
  version: Generated<number>
  created_at: string
  modified: string
  created_by_id: number | null
  /** The import that created the row. */
  import_id: number | null
}

type EntityColumns<E extends Entity> = { [K in keyof Values<E>]: AsCell<Values<E>[K]> } & Tracking

/** The site that made the row, and so numbers its children with no suffix. Empty where that is not known. */
interface Coded {
  site: Generated<string>
}

/** What a tube's events come to, kept true in each write's transaction. They change without a new version of the tube. */
interface TubeSums {
  change_ul: number | null
  change_mg: number | null
  remaining_ul: number | null
  remaining_mg: number | null
  thaw_count: Generated<number>
}

interface Draftable {
  is_draft: Generated<number>
  /** A draft's form as typed, in JSON: it may hold what does not parse yet. */
  draft_form: string | null
  /** Set while the row is in the bin. */
  deleted_at: string | null
}

/** A feature adds its own tables to this interface, from a `tables.ts` in its folder. */
export interface Tables
  extends
    DutyTables<Tracking>,
    PackageTables<Tracking>,
    ReportTables<Tracking>,
    RunTables<Tracking>,
    ShipmentTables<Tracking>,
    SyncTables {
  users: {
    id: Generated<number>
    uuid: string
    /** In lower case. */
    email: string
    name: string
    institution: string | null
    password_hash: string
    must_change_password: Generated<number>
    /** Of a temporary password. */
    password_expires_at: string | null
    is_staff: Generated<number>
    is_researcher: Generated<number>
    is_active: Generated<number>
    /** Raising it ends every sign-in made before. */
    sign_in_epoch: Generated<number>
    /** The one sign-in that outlived the last raise: that of the person who changed their own password. */
    kept_session_id: number | null
    created_at: string
  }
  work_groups: { id: Generated<number>; name: string; created_at: string }
  work_group_members: { group_id: number; user_id: number }

  institutions: EntityColumns<'institution'> & { name_key: string }
  /** The host's owner owns its samples, aliquots and diagnoses. */
  hosts: EntityColumns<'host'> & Draftable & Coded & { owner_id: number; lab_key: string | null }
  samples: EntityColumns<'sample'> & Draftable & Coded & { host_id: number }
  aliquots: EntityColumns<'aliquot'> & Coded & TubeSums & { sample_id: number; box_key: string | null }
  /** Only ever added. */
  tube_events: EntityColumns<'tube_event'> & { sample_id: number; aliquot_id: number }
  diagnoses: EntityColumns<'diagnosis'> & {
    sample_id: number
    aliquot_id: number | null
    supersedes_id: number | null
    /** The run that released it. Tests typed together under no run's name share one that `runs` does not have. */
    run_uuid: string | null
  }
  pools: EntityColumns<'pool'> & Coded & { code: string; tube_count: number }
  pool_members: EntityColumns<'pool_member'> & { pool_uuid: string; aliquot_uuid: string }
  pool_results: EntityColumns<'pool_result'> & {
    pool_uuid: string
    patogeno_scientific_name: string
    pathogen_key: string
    run_uuid: string | null
  }
  /** `source` names the list that a pathogen came from; it is null for one that a person named. */
  pathogens: EntityColumns<'pathogen'> & {
    name_key: string
    source: string | null
    former_names: string | null
  }
  laboratories: EntityColumns<'laboratory'> & { name_key: string }
  /** A box's grid. Where each tube is stands on the aliquot, so a box that an import named may have no row here. */
  boxes: Tracking & {
    box_key: string
    freezer: string
    rack: string | null
    box: string
    row_count: number
    column_count: number
  }
  /** `findings` is a JSON array of what was not right, and how it was settled. */
  box_checks: Tracking & { box_uuid: string; checked_at: string; right_count: number; findings: string }
  /** The tubes that it marked have an event that is `part_of` it. */
  freezer_failures: Tracking & {
    freezer: string
    started_at: string
    ended_at: string
    temperature: number
    thawed: number
    tube_count: number
    notes: string | null
  }
  /** The catalogue numbers of `site` that were printed ahead. `samples` is the kit's on that day, as JSON. */
  label_batches: Tracking & {
    kit_name: string
    site: string
    first_serial: number
    animals: number
    samples: string
  }
  /** Each hangs from exactly one row. */
  attachments: Tracking & {
    host_id: number | null
    sample_id: number | null
    diagnosis_id: number | null
    shipment_id: number | null
    run_id: number | null
    permit_id: number | null
    name: string
    size: number
    sha256: string
  }
  /** Used on PostgreSQL alone. `position` is that of the chunk's first byte. */
  attachment_chunks: { sha256: string; position: number; content: Buffer }
  taxa: TaxaTable

  change_sets: {
    id: Generated<number>
    uuid: string
    site: string
    user_id: number | null
    workstation: string | null
    at: string
    kind: string
    reason: string | null
    import_id: number | null
    undoes_id: number | null
  }
  /** Every code ever given to a host, sample, tube or pool. One that is only reserved has no UUID yet. */
  codes: { code: string; entity: string; uuid: string | null }
  tombstones: {
    uuid: string
    entity: string
    entity_id: number
    host_id: number | null
    sample_id: number | null
    change_set_id: number | null
    removed_at: string
    /** The whole row, as JSON. */
    content: string
  }
  history: {
    id: Generated<number>
    change_set_id: number | null
    entity: string
    entity_id: number
    host_id: number | null
    sample_id: number | null
    action: string
    user_id: number | null
    workstation: string | null
    at: string
    import_id: number | null
    /** JSON objects that hold the changed fields alone. */
    before: string | null
    after: string | null
  }

  settings: { key: string; value: string }
  counters: { name: string; value: number }
  vocabulary_terms: {
    id: Generated<number>
    vocabulary: string
    code: string
    label: string
    detection: 'direct' | 'serology' | null
  }
  files: { id: string; name: string; content_type: string; size: number; content: Buffer; created_at: string }
  idempotency_keys: { user_id: number; key: string; route: string; reply: string; at: string }
}

export interface TaxaTable {
  id: Generated<number>
  name_key: string
  scientific_name: string
  vernacular_name: string | null
  classe: string | null
  order: string | null
  family: string | null
  genus: string | null
  source: string | null
  other_common_names: string | null
  /** A JSON array, as in `pathogens`. */
  former_names: string | null
  modified: string | null
}

export interface LiveTables extends LiveSyncTables {
  sessions: {
    id: Generated<number>
    user_uuid: string
    epoch: number
    refresh_hash: string
    expires_at: string
  }
  access_tokens: { hash: string; session_id: number; expires_at: string }
  attempts: { id: Generated<number>; key: string; expires_at: string }
}
