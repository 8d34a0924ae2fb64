import type { Generated } from 'kysely'
import type { ConflictKind } from '../../../domain/sync/schemas.ts'

export interface SyncTables {
  /** At a lab. Like accounts, these outlive a restore, so they name people by UUID. The lists are JSON. */
  field_copies: {
    uuid: string
    name: string
    projects: string | null
    people: string
    /** The site codes that the copy has had. */
    sites: string
    /** The change sets at which its last files were answered. */
    answered: string
    pair_key: string
    proof_hash: string
    created_at: string
    last_sync_at: string | null
    revoked_at: string | null
  }
  /** At a lab that has copies: the hosts that each change set touched, or anything under them, and its other rows. */
  touched_rows: { change_set_id: number; entity: string; entity_id: number }
  /** At a lab: a box or a listed name that a copy made too, under another UUID. */
  row_aliases: { uuid: string; same_as: string }
  /** At a lab. They are never deleted. */
  disputes: {
    id: Generated<number>
    uuid: string
    copy_uuid: string
    change_set_id: number
    /** Who answers for it where the lab has no host to say so. */
    user_id: number
    kind: ConflictKind
    message: string
    row_uuid: string
    host_uuid: string | null
    /** The row that has the position or the id. */
    rival_uuid: string | null
    /** What did not land, whole, as JSON. The first is the row in dispute. */
    changes: string
    /** A kit is no row, so its change waits here, as JSON. */
    kit: string | null
    /** Only for work that is merged once it is accepted: the lab's change set up to which the copy had everything. */
    seen_id: number | null
    /** Null while it is open. A later change from the same copy makes it `superseded`. */
    outcome: 'lab' | 'field' | 'superseded' | null
    settled_in_id: number | null
  }
  /** At a lab: new rows that wait in a dispute, so that what is added under them joins it. */
  held_rows: { uuid: string; dispute_id: number }
  /** On a copy: its change sets, and what each answer changed, which a restored lab gets back. */
  journal: {
    id: Generated<number>
    uuid: string
    origin: 'field' | 'lab'
    content: string
    /** How many rows it changes. */
    size: number
    /** The exchange from which the lab is known to have it, and the lab's newest change set then. Null while it waits. */
    round: number | null
    head: string | null
  }
  /** On a copy: each row as the lab last sent it. */
  shared_rows: {
    uuid: string
    entity: string
    host_uuid: string | null
    content: string | null
    gone: number
    /** 1 while the copy's own row is yet to be made the same; 2 where that must wait until the copy has caught up. */
    due: number
  }
  /** On a copy: the open disputes, as each of its people sees them. */
  lab_disputes: {
    id: Generated<number>
    uuid: string
    user_uuid: string
    content: string
    changes: string | null
    /** The entry of the journal that settles it. */
    decided_in: string | null
  }
  /** On both sides: attachments whose bytes are yet to come from the other. */
  awaited_files: { copy_uuid: string; sha256: string; attachment_uuid: string; size: number }
}

export interface LiveSyncTables {
  file_pieces: { copy_uuid: string; sha256: string; position: number; size: number; content: Buffer }
}
