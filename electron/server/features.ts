import type { Feature } from './feature.ts'
import { accountsFeature } from './accounts/feature.ts'
import { adminFeature } from './admin/feature.ts'
import { aliquotsFeature } from './aliquots/feature.ts'
import { authFeature } from './auth/feature.ts'
import { backupsFeature } from './backups/feature.ts'
import { contentFeature } from './content/feature.ts'
import { diagnosesFeature } from './diagnoses/feature.ts'
import { exportsFeature } from './exports/feature.ts'
import { hostsFeature } from './hosts/feature.ts'
import { importsFeature } from './imports/feature.ts'
import { inboxFeature } from './inbox/feature.ts'
import { laboratoriesFeature } from './laboratories/feature.ts'
import { locationsFeature } from './locations/feature.ts'
import { pathogensFeature } from './pathogens/feature.ts'
import { recordsFeature } from './records/feature.ts'
import { samplesFeature } from './samples/feature.ts'
import { statisticsFeature } from './statistics/feature.ts'
import { storageFeature } from './storage/feature.ts'
import { taxonomyFeature } from './taxonomy/feature.ts'
import { vocabulariesFeature } from './vocabularies/feature.ts'
import { systemFeature } from './system/feature.ts'

const PRODUCT_FEATURES: readonly Feature[] = [
  accountsFeature,
  adminFeature,
  aliquotsFeature,
  authFeature,
  backupsFeature,
  contentFeature,
  diagnosesFeature,
  exportsFeature,
  hostsFeature,
  importsFeature,
  inboxFeature,
  laboratoriesFeature,
  locationsFeature,
  pathogensFeature,
  recordsFeature,
  samplesFeature,
  statisticsFeature,
  storageFeature,
  taxonomyFeature,
  vocabulariesFeature,
]

export const FEATURES: readonly Feature[] = [...PRODUCT_FEATURES, systemFeature(PRODUCT_FEATURES)]
