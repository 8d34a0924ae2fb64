const packages = () => import('./exchange/packages/task.ts')

/** Work that runs off the request thread. Each module is loaded only in the thread that runs it. */
export const TASKS = {
  backups: () => import('./exchange/backups/task.ts'),
  changes: () => import('./specimens/changes/save.ts'),
  openPackage: async () => ({ default: (await packages()).openPackageFile }),
  openReply: async () => ({ default: (await packages()).openReplyFile }),
  receiveTubes: async () => ({ default: (await packages()).receiveTubes }),
  reviewResults: async () => ({ default: (await packages()).reviewResults }),
  pathogens: () => import('./reference/pathogens/task.ts'),
  plateFile: () => import('./specimens/runs/read-file.ts'),
  release: () => import('./specimens/runs/release.ts'),
  checklists: () => import('./reference/checklists/task.ts'),
  exports: () => import('./exchange/exports/task.ts'),
  imports: () => import('./exchange/imports/task.ts'),
  upload: () => import('./exchange/imports/upload.ts'),
  reads: () => import('./read-task.ts'),
  rebuildList: () => import('./store/list/rebuild.ts'),
  settleLog: () => import('./exchange/imports/settle-log.ts'),
  syncExchange: () => import('./exchange/merge/exchange.ts'),
  syncIncoming: () => import('./exchange/field-copy/incoming.ts'),
  transfer: () => import('./people/admin/transfer-task.ts'),
  undo: () => import('./exchange/activity/undo.ts'),
}

declare module './platform/threads/run-task.ts' {
  interface Tasks {
    loaders: typeof TASKS
  }
}
