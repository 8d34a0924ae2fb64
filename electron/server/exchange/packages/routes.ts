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
import { readUploadedFile } from '../../platform/http/upload.ts'
import { readShipment, requireShipment } from '../../specimens/shipments/read.ts'
import type { Routes } from '../../store/calls/routes.ts'
import { rowsWhere } from '../../store/rows/look-up.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import { encodeFile, readPackageFile, readReplyFile } from './file.ts'
import { makePackage, sentTubes } from './make.ts'
import { openPackage } from './open.ts'
import { listPackages, requirePackage } from './read.ts'
import { receive } from './receive.ts'
import { makeReply, readPackage } from './reply.ts'
import { openReply, readReply, review } from './review.ts'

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

  async 'packages.open'({ ctx, actor, request, write }) {
    const file = await readPackageFile(ctx.db.read, await readUploadedFile(request))
    return write((writer) => openPackage(writer, actor, file))
  },

  async 'packages.list'({ ctx, actor, query, request }) {
    const { results, count } = await listPackages(ctx.db.read, actor, query)
    return paged(request, query, results, count)
  },

  'packages.read': async ({ ctx: { db }, actor, params }) =>
    readPackage(db.read, actor, await requirePackage(db.read, actor, params.uuid)),

  'packages.receive': ({ actor, params, body, write }) =>
    write(async (writer) => {
      const pack = await requirePackage(writer.db, actor, params.uuid)
      await receive(writer, actor, pack, body)
      return readPackage(writer.db, actor, pack)
    }),

  async 'packages.makeReply'({ actor, params, body, write, reply }) {
    const file = await write(async (writer) =>
      makeReply(writer, actor, await requirePackage(writer.db, actor, params.uuid), body),
    )
    return sendFile(reply, 'reply', file)
  },

  async 'packages.openReply'({ ctx, actor, params, request, write }) {
    const file = await readReplyFile(ctx.db.read, await readUploadedFile(request))
    return write(async (writer) =>
      openReply(writer, actor, await requireShipment(writer.db, actor, params.uuid), file),
    )
  },

  'packages.reply': async ({ ctx: { db }, actor, params }) =>
    readReply(db.read, await requireShipment(db.read, actor, params.uuid)),

  'packages.review': ({ actor, params, body, write }) =>
    write(async (writer) => {
      const shipment = await requireShipment(writer.db, actor, params.uuid)
      await review(writer, actor, shipment, body)
      return readReply(writer.db, shipment)
    }),
} satisfies Routes
