import { buffer } from 'node:stream/consumers'
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from '../../../domain/imports/file-choice.ts'
import { withReceived } from '../../platform/files/stored-content.ts'
import { ApiError } from '../../platform/http/errors.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import { callerOf } from '../../store/calls/caller.ts'
import type { CallTo, Routes } from '../../store/calls/routes.ts'
import { deleteEntity } from '../../store/changes/apply.ts'
import { MANY_CHANGES } from '../../store/changes/read-set.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { ownTests } from '../../store/visibility/runs.ts'
import { discardRest, readUpload } from '../attachments/upload.ts'
import { assayRoutes } from './assays.ts'
import { candidateRoutes } from './candidates.ts'
import { runListRoutes } from './list.ts'
import { loadFile, requireDestination } from './load.ts'
import { savePlan } from './plan.ts'
import { contentOf, findRun, presentRun, requireOpenRun, type RunRow, runNotFound } from './read.ts'
import releaseRun from './release.ts'
import { discardReadings, markWells, overrule } from './review.ts'
import { sendSetup } from './setup.ts'
import { findSubjects } from './subjects.ts'

/** Changes an open run from the version that was read, and answers with it. */
function change(
  { actor, params, body, write }: Pick<CallTo<'runs.discard'>, 'actor' | 'params' | 'body' | 'write'>,
  work: (writer: Writer, row: RunRow) => Promise<RunRow>,
) {
  return write(async (writer) => {
    const row = await requireOpenRun(writer.db, actor, params.uuid, body.version)
    return presentRun(writer.db, actor, await work(writer, row))
  })
}

export const runRoutes = {
  ...assayRoutes,
  ...runListRoutes,
  ...candidateRoutes,

  'runs.find': ({ ctx, actor, body }) => findSubjects(ctx.db.read, actor, body),

  'runs.create': ({ actor, body, write }) =>
    write(async (writer) => presentRun(writer.db, actor, await savePlan(writer, actor, body))),

  async 'runs.read'({ ctx: { db }, actor, params }) {
    const row = await findRun(db.read, actor, params.uuid)
    if (row) return { run: await presentRun(db.read, actor, row) }
    const typed = ownTests(db.read, actor).select('diagnoses.id').where('run_uuid', '=', params.uuid)
    if (!(await typed.limit(1).executeTakeFirst())) throw runNotFound()
    return { run: null }
  },

  'runs.update': (call) => change(call, (writer, row) => savePlan(writer, call.actor, call.body, row)),

  'runs.delete': ({ actor, params, write }) =>
    write(async (writer) => deleteEntity(writer, 'run', await requireOpenRun(writer.db, actor, params.uuid))),

  'runs.setup': sendSetup,

  async 'runs.load'({ ctx, actor, query: load, request, write }) {
    const { location } = ctx.db
    try {
      await requireDestination(ctx.db.read, actor, load)
      const { name, content } = await readUpload(request)
      const bytes = await buffer(content)
      if (bytes.length > MAX_FILE_BYTES)
        throw new ApiError(413, { detail: FILE_TOO_LARGE, code: 'file_too_large' })
      const read = await runTask(ctx, 'plateFile', { name, bytes, load })
      if (!read.ok) {
        const { message, columns, preview } = read
        return { run: null, question: { ask: 'columns', message, columns, preview } }
      }
      return await withReceived(location, [bytes], (received) =>
        write((writer) => loadFile(writer, actor, load, { name, received, location, results: read.results })),
      )
    } finally {
      discardRest(request)
    }
  },

  'runs.mark': (call) => change(call, (writer, row) => markWells(writer, row, call.body.marks)),

  'runs.discard': (call) => change(call, discardReadings),

  'runs.overrule': (call) => change(call, (writer, row) => overrule(writer, call.actor, row, call.body)),

  async 'runs.release'(call) {
    const { ctx, actor, params, body } = call
    const row = await findRun(ctx.db.read, actor, params.uuid)
    const isLarge = row && (await contentOf(ctx.db.read, row)).readings.length >= MANY_CHANGES
    const order = { ...params, ...body, caller: callerOf(call) }
    return isLarge ? runTask(ctx, 'release', order) : releaseRun(ctx, order)
  },
} satisfies Routes
