import { paged } from '../../platform/http/paging.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { draftReport } from './draft.ts'
import { issueReport } from './issue.ts'
import { readLetterhead, saveLetterhead } from './letterhead.ts'
import { listReports, readReport } from './read.ts'

export const resultReportRoutes = {
  async 'resultReports.list'({ ctx, actor, query, request }) {
    const { results, count } = await listReports(ctx.db.read, actor, query)
    return paged(request, query, results, count)
  },

  'resultReports.draft': ({ ctx, actor, query }) => draftReport(ctx.db.read, actor, query),

  'resultReports.issue': ({ actor, body, write }) => write((writer) => issueReport(writer, actor, body)),

  'resultReports.read': ({ ctx, actor, params }) => readReport(ctx.db.read, actor, params.uuid),

  async 'resultReports.letterhead'({ ctx }) {
    const { name, details, logo } = await readLetterhead(ctx.db.read)
    return { name, details, logo }
  },

  'resultReports.saveLetterhead': ({ body, write }) => write((writer) => saveLetterhead(writer, body)),
} satisfies Routes
