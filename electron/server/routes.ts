import { activityRoutes } from './exchange/activity/routes.ts'
import { backupRoutes } from './exchange/backups/routes.ts'
import { baseExportRoutes } from './exchange/exports/base-routes.ts'
import { exportJobRoutes } from './exchange/exports/job-routes.ts'
import { publicationRoutes } from './exchange/exports/publication-settings.ts'
import { fieldCopyRoutes } from './exchange/field-copy/routes.ts'
import { baseImportRoutes } from './exchange/imports/base-routes.ts'
import { importRoutes } from './exchange/imports/routes.ts'
import { mergeRoutes } from './exchange/merge/routes.ts'
import { changePasswordRoutes } from './people/accounts/change-password.ts'
import { forgottenPasswordRoutes } from './people/accounts/forgotten-password.ts'
import { registerRoutes } from './people/accounts/register.ts'
import { templateRoutes } from './people/accounts/templates.ts'
import { accountRoutes } from './people/admin/account-routes.ts'
import { groupRoutes } from './people/admin/group-routes.ts'
import { smtpRoutes } from './people/admin/mail-routes.ts'
import { signUpRoutes } from './people/admin/sign-up-routes.ts'
import { inboxRoutes } from './people/inbox/routes.ts'
import { sessionRoutes } from './people/session/routes.ts'
import { sharingRoutes } from './people/sharing/routes.ts'
import { checklistRoutes } from './reference/checklists/routes.ts'
import { contentRoutes } from './reference/content/routes.ts'
import { laboratoryAdminRoutes } from './reference/laboratories/admin-routes.ts'
import { laboratoryRoutes } from './reference/laboratories/routes.ts'
import { pathogenRoutes } from './reference/pathogens/routes.ts'
import { placeRoutes } from './reference/places/routes.ts'
import { taxonomyRoutes } from './reference/taxonomy/routes.ts'
import { vocabularyRoutes } from './reference/vocabularies/routes.ts'
import { animalRoutes } from './reports/animals/routes.ts'
import { binRoutes } from './reports/records/bin.ts'
import { detailRoutes } from './reports/records/detail.ts'
import { historyRoutes } from './reports/records/history.ts'
import { listRoutes } from './reports/records/list-routes.ts'
import { requestInfoRoutes } from './reports/records/request-info.ts'
import { prevalenceRoutes } from './reports/prevalence/routes.ts'
import { statisticsRoutes } from './reports/statistics/routes.ts'
import { tubeListRoutes } from './reports/tube-list/routes.ts'
import { aliquotRoutes } from './specimens/aliquots/routes.ts'
import { changeRoutes } from './specimens/changes/routes.ts'
import { attachmentRoutes } from './specimens/attachments/routes.ts'
import { correctionRoutes } from './specimens/corrections/routes.ts'
import { draftRoutes } from './specimens/deposit/drafts.ts'
import { diagnosisRoutes } from './specimens/diagnoses/routes.ts'
import { testRunRoutes } from './specimens/diagnoses/test-runs.ts'
import { dutyRoutes } from './specimens/duties/routes.ts'
import { entryRoutes } from './specimens/entry/routes.ts'
import { hostRoutes } from './specimens/hosts/routes.ts'
import { preprintedRoutes } from './specimens/preprinted/routes.ts'
import { resultReportRoutes } from './specimens/result-reports/routes.ts'
import { sampleRoutes } from './specimens/samples/routes.ts'
import { poolRoutes } from './specimens/pools/routes.ts'
import { runRoutes } from './specimens/runs/routes.ts'
import { packageRoutes } from './exchange/packages/routes.ts'
import { shipmentRoutes } from './specimens/shipments/routes.ts'
import { tubeActionRoutes } from './specimens/shipments/tube-routes.ts'
import { storageRoutes } from './specimens/storage/routes.ts'
import { tubeRoutes } from './specimens/tubes/routes.ts'
import type { Routes } from './store/calls/routes.ts'
import { systemRoutes } from './system.ts'

/** The handler of every endpoint. An endpoint with none fails to compile here. */
export const ROUTES: Required<Routes> = {
  ...accountRoutes,
  ...activityRoutes,
  ...aliquotRoutes,
  ...attachmentRoutes,
  ...animalRoutes,
  ...backupRoutes,
  ...baseExportRoutes,
  ...baseImportRoutes,
  ...binRoutes,
  ...changePasswordRoutes,
  ...changeRoutes,
  ...checklistRoutes,
  ...contentRoutes,
  ...correctionRoutes,
  ...detailRoutes,
  ...diagnosisRoutes,
  ...draftRoutes,
  ...dutyRoutes,
  ...entryRoutes,
  ...exportJobRoutes,
  ...fieldCopyRoutes,
  ...forgottenPasswordRoutes,
  ...groupRoutes,
  ...historyRoutes,
  ...hostRoutes,
  ...importRoutes,
  ...inboxRoutes,
  ...laboratoryAdminRoutes,
  ...laboratoryRoutes,
  ...listRoutes,
  ...mergeRoutes,
  ...pathogenRoutes,
  ...placeRoutes,
  ...preprintedRoutes,
  ...publicationRoutes,
  ...registerRoutes,
  ...requestInfoRoutes,
  ...resultReportRoutes,
  ...sampleRoutes,
  ...sessionRoutes,
  ...sharingRoutes,
  ...poolRoutes,
  ...packageRoutes,
  ...shipmentRoutes,
  ...signUpRoutes,
  ...smtpRoutes,
  ...statisticsRoutes,
  ...prevalenceRoutes,
  ...storageRoutes,
  ...systemRoutes,
  ...taxonomyRoutes,
  ...templateRoutes,
  ...testRunRoutes,
  ...runRoutes,
  ...tubeActionRoutes,
  ...tubeListRoutes,
  ...tubeRoutes,
  ...vocabularyRoutes,
}
