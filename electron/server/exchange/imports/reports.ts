import { type RowList, type RowReport, rowReportSchema } from '../../../domain/imports/outcomes.ts'
import type { Live } from '../../platform/jobs/jobs.ts'

export function selectReports(live: Live, jobId: string, list: RowList) {
  const all = live.selectFrom('import_reports').where('job_id', '=', jobId)
  if (list === 'conflicts') return all.where('conflicted', '=', 1)
  if (list === 'warnings') return all.where('warned', '=', 1)
  return all.where('outcome', 'in', list === 'errors' ? ['refused', 'skipped'] : [list])
}

export function toReport({ content }: { content: string }): RowReport {
  return rowReportSchema.parse(JSON.parse(content))
}
