import type { Feature } from './platform/http/feature.ts'
import { accountsFeature } from './people/accounts/feature.ts'
import { adminFeature } from './people/admin/feature.ts'
import { aliquotsFeature } from './specimens/aliquots/feature.ts'
import { authFeature } from './people/session/feature.ts'
import { backupsFeature } from './exchange/backups/feature.ts'
import { contentFeature } from './reference/content/feature.ts'
import { diagnosesFeature } from './specimens/diagnoses/feature.ts'
import { exportsFeature } from './exchange/exports/feature.ts'
import { hostsFeature } from './specimens/hosts/feature.ts'
import { importsFeature } from './exchange/imports/feature.ts'
import { inboxFeature } from './people/inbox/feature.ts'
import { laboratoriesFeature } from './reference/laboratories/feature.ts'
import { locationsFeature } from './reference/places/feature.ts'
import { pathogensFeature } from './reference/pathogens/feature.ts'
import { recordsFeature } from './reports/records/feature.ts'
import { samplesFeature } from './specimens/samples/feature.ts'
import { statisticsFeature } from './reports/statistics/feature.ts'
import { storageFeature } from './specimens/tubes/feature.ts'
import { taxonomyFeature } from './reference/taxonomy/feature.ts'
import { vocabulariesFeature } from './reference/vocabularies/feature.ts'
import { systemFeature } from './platform/system/feature.ts'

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
