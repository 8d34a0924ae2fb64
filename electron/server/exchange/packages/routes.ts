import type { FastifyReply } from 'fastify'
import { CONTENT_TYPES } from '../../../domain/exports/formats.ts'
import {
  FILE_KINDS,
  type FileKind,
  type PackageFile,
  type ReplyFile,
} from '../../../domain/packages/files.ts'
import { writeResultsWorkbook } from '../../../sheets/write/results-workbook.ts'
import { sendDownload } from '../../platform/http/download.ts'
import { paged } from '../../platform/http/paging.ts'
import { readUploadedFile, type Upload } from '../../platform/http/upload.ts'
import { runTask } from '../../platform/threads/run-task.ts'
import { readShipment, requireShipment } from '../../specimens/shipments/read.ts'
import { callerOf } from '../../store/calls/caller.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import { encodeFile, isPacked } from './file.ts'
import { makePackage, sentTubes } from './make.ts'
import { listPackages, requirePackage } from './read.ts'
import { makeReply, readPackage } from './reply.ts'
import { readReply } from './review.ts'
import { openPackageFile, openReplyFile, receiveTubes, reviewResults } from './task.ts'

/** From this many tubes or results on, the work goes to a thread. */
const MANY = 100
/** About as many, packed. */
const SMALL_BYTES = 10_000

function isSmall(upload: Upload): boolean {
  return isPacked(upload) && upload.data.length < SMALL_BYTES
}

async function sendFile(reply: FastifyReply, kind: FileKind, file: PackageFile | ReplyFile) {
  const name = `${file.shipment.code}.${FILE_KINDS[kind].extension}`
  return sendDownload(reply, name, 'application/octet-stream', await encodeFile(kind, file))
}

export const packageRoutes = {
  async 'packages.make'({ ctx, actor, params, body, reply }) {
    const file = await ctx.db.snapshot(async (db) =>
      makePackage(db, actor, await requireShipment(db, actor, params.uuid), body),
    )
    return sendFile(reply, 'package', file)
  },

  async 'packages.workbook'({ ctx, actor, params, body, reply }) {
    const db = ctx.db.read
    const packed = await sentTubes(db, actor, await requireShipment(db, actor, params.uuid))
    const shipment = await readShipment(db, actor, params.uuid)
    const samples = await rowsWhere(
      db,
      'samples',
      'id',
      packed.map(({ tube }) => tube.sample_id),
      ['id', 'material_sample_id'],
    )
    const sampleCodes = new Map(
      samples.map(({ id, material_sample_id }) => [Number(id), String(material_sample_id)]),
    )
    const workbook = await writeResultsWorkbook(
      { shipment, sampleCodes, lab: body.lab },
      await loadVocabularies(db),
    )
    return sendDownload(reply, `${shipment.code}.xlsx`, CONTENT_TYPES.xlsx, workbook)
  },

  async 'packages.open'(call) {
    const order = { caller: callerOf(call), upload: await readUploadedFile(call.request) }
    return isSmall(order.upload) ? openPackageFile(call.ctx, order) : runTask(call.ctx, 'openPackage', order)
  },

  async 'packages.list'({ ctx, actor, query, request }) {
    const { results, count } = await listPackages(ctx.db.read, actor, query)
    return paged(request, query, results, count)
  },

  'packages.read': async ({ ctx: { db }, actor, params }) =>
    readPackage(db.read, actor, await requirePackage(db.read, actor, params.uuid)),

  'packages.receive'(call) {
    const { ctx, params, body } = call
    const order = { ...params, body, caller: callerOf(call) }
    return body.tubes.length < MANY ? receiveTubes(ctx, order) : runTask(ctx, 'receiveTubes', order)
  },

  async 'packages.makeReply'({ actor, params, body, write, reply }) {
    const file = await write(async (writer) =>
      makeReply(writer, actor, await requirePackage(writer.db, actor, params.uuid), body),
    )
    return sendFile(reply, 'reply', file)
  },

  async 'packages.openReply'(call) {
    const { ctx, params, request } = call
    const order = { ...params, caller: callerOf(call), upload: await readUploadedFile(request) }
    return isSmall(order.upload) ? openReplyFile(ctx, order) : runTask(ctx, 'openReply', order)
  },

  'packages.reply': async ({ ctx: { db }, actor, params }) =>
    readReply(db.read, await requireShipment(db.read, actor, params.uuid)),

  'packages.review'(call) {
    const { ctx, params, body } = call
    const order = { ...params, body, caller: callerOf(call) }
    return body.results.length < MANY ? reviewResults(ctx, order) : runTask(ctx, 'reviewResults', order)
  },
} satisfies Routes
