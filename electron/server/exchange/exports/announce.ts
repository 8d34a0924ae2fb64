import { EXPORT_FORMATS } from '../../../domain/exports/formats.ts'
import { exportLink, KEPT_DAYS } from '../../../domain/exports/schemas.ts'
import type { Context } from '../../platform/context.ts'
import { BusyError } from '../../platform/db/store.ts'
import { deliver, type Delivery } from '../../store/inbox/deliver.ts'
import { type JobRow, jobsOfKind, updateJob } from '../../platform/jobs/jobs.ts'
import { EXPORT_JOBS, presentJob, UNFINISHED } from './jobs.ts'

function messageAbout(row: JobRow): Pick<Delivery, 'subject' | 'body'> {
  const { format, stem, error, notes } = presentJob(row)
  const name = `${stem}, em ${EXPORT_FORMATS[format].label},`
  if (error)
    return { subject: 'Sua exportação falhou', body: `A exportação ${name} não foi concluída.\n\n${error}` }
  const ready = `A exportação ${name} está pronta. Para salvá-la, abra esta mensagem na caixa de entrada do BIONABIO. Ela fica disponível por ${KEPT_DAYS} dias.`
  return { subject: 'Sua exportação está pronta', body: [ready, ...notes].join('\n\n') }
}

/** The inbox and the jobs share no transaction, so a message is sent only if the inbox does not hold it already. */
function announce({ db }: Context, job: JobRow): Promise<void> {
  const link = exportLink(job.id)
  return db.write(async (tx) => {
    const user = await tx.db
      .selectFrom('users')
      .select('id')
      .where('uuid', '=', job.user_uuid)
      .executeTakeFirst()
    if (!user) return
    const inbox = tx.db.selectFrom('inbox_messages').select('id').where('user_id', '=', user.id)
    if (await inbox.where('link', '=', link).executeTakeFirst()) return
    await deliver(
      { db: tx.db, now: new Date().toISOString() },
      { userId: user.id, kind: 'export', link, ...messageAbout(job) },
    )
  })
}

/** While an import holds the writer, the announcements are left for the next sweep. */
export async function announceFinished(ctx: Context): Promise<void> {
  const { live } = ctx.db
  const due = await jobsOfKind(live.read, EXPORT_JOBS.name)
    .where('must_announce', '=', 1)
    .where('state', 'not in', UNFINISHED)
    .execute()
  try {
    for (const job of due) {
      await announce(ctx, job)
      await live.write((tx) => updateJob(tx.db, job.id, { must_announce: 0 }).execute())
    }
  } catch (error) {
    if (!(error instanceof BusyError)) throw error
  }
}
