import { z } from 'zod'

export const ATTACHMENT_MAX_BYTES = 100 * 2 ** 20
export const FOLDER_MAX_FILES = 2000

/** An upload may declare its file's size in this header, since a streamed body has no `Content-Length`. */
export const FILE_SIZE_HEADER = 'x-file-size'

export const TOO_LARGE = 'O arquivo passa de 100 MB, o limite de um anexo.'
export const EMPTY_FILE = 'O arquivo está vazio.'

/** Why a file of this size cannot be attached. */
export function sizeProblem(bytes: number): string | null {
  if (bytes > ATTACHMENT_MAX_BYTES) return TOO_LARGE
  return bytes === 0 ? EMPTY_FILE : null
}

export const HOLDER_ENTITIES = ['host', 'sample', 'diagnosis', 'shipment', 'permit', 'run'] as const
export type HolderEntity = (typeof HOLDER_ENTITIES)[number]

export const HOLDER_LABELS: Record<HolderEntity, string> = {
  host: 'Hospedeiro',
  sample: 'Amostra',
  diagnosis: 'Teste',
  shipment: 'Remessa',
  permit: 'Licença',
  run: 'Corrida',
}

/** The row that a file is attached to. */
export const holderSchema = z.object({ entity: z.enum(HOLDER_ENTITIES), uuid: z.guid() })
export type Holder = z.infer<typeof holderSchema>

export const attachmentSchema = z.object({
  uuid: z.string(),
  name: z.string(),
  size: z.number(),
  sha256: z.string(),
  created_at: z.string(),
  /** False when the database was restored without the file. Attaching it again mends that. */
  available: z.boolean(),
  /** True while a sync is yet to bring the file, from a field copy or to one. */
  awaited: z.boolean().optional(),
})
export type Attachment = z.infer<typeof attachmentSchema>

/** A row that a file's name may mean, with what tells it from another. */
export const candidateSchema = holderSchema.extend({
  code: z.string(),
  description: z.string(),
  /** Whether it already has a file of this name and size. */
  attached: z.boolean(),
})
export type Candidate = z.infer<typeof candidateSchema>

export const folderFilesSchema = z.object({
  /** Each path is within the folder, with `/` between its parts. */
  files: z.array(z.object({ path: z.string().max(1000), size: z.number() })).max(FOLDER_MAX_FILES),
})

export const fileMatchSchema = z.object({ path: z.string(), candidates: z.array(candidateSchema) })
export type FileMatch = z.infer<typeof fileMatchSchema>
