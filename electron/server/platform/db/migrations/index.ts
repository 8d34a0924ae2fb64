import { core } from './0001-core.ts'
import { referenceTables } from './0002-reference.ts'
import { recordsTables } from './0003-records.ts'
import { importsTables } from './0004-imports.ts'
import { accountsTables } from './0005-accounts.ts'
import { depositTables } from './0006-deposit.ts'
import { exportsTables } from './0007-exports.ts'
import { contentTables } from './0008-content.ts'
import { storageTables } from './0009-storage.ts'
import { changeSetTables } from './0010-change-sets.ts'
import { jobsTable } from './0011-jobs.ts'
import { boxKeys } from './0012-box-keys.ts'
import { listedRows } from './0013-listed-rows.ts'
import { animalsAndPathogenGroups } from './0014-groups.ts'
import { attachmentTables } from './0015-attachments.ts'
import { corrections } from './0016-corrections.ts'
import { kitsAndHostNumbers } from './0017-kits.ts'
import { temporaryPasswords } from './0018-temporary-passwords.ts'
import { tubeEvents } from './0019-tube-events.ts'
import { shipments } from './0020-shipments.ts'
import { tubeChecks } from './0021-tube-checks.ts'
import { runs } from './0022-runs.ts'
import { pools } from './0023-pools.ts'
import { resultReports } from './0024-result-reports.ts'
import { duties } from './0025-duties.ts'
import { listFilters } from './0026-list-filters.ts'
import { tallies } from './0027-tallies.ts'
import { packages } from './0028-packages.ts'
import { sync } from './0029-sync.ts'
import { fieldLabels } from './0030-field-labels.ts'
import type { Migration } from './migration.ts'

/** A migration's version is its place in this list, counted from 1. Add only at the end. */
export const MIGRATIONS: readonly Migration[] = [
  core,
  referenceTables,
  recordsTables,
  importsTables,
  accountsTables,
  depositTables,
  exportsTables,
  contentTables,
  storageTables,
  changeSetTables,
  jobsTable,
  boxKeys,
  listedRows,
  animalsAndPathogenGroups,
  attachmentTables,
  corrections,
  kitsAndHostNumbers,
  temporaryPasswords,
  tubeEvents,
  shipments,
  tubeChecks,
  runs,
  pools,
  resultReports,
  duties,
  listFilters,
  tallies,
  packages,
  sync,
  fieldLabels,
]
