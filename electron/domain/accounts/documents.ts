import { z } from 'zod'

export const DOCUMENT_MAX_BYTES = 10 * 1024 * 1024

export const DOCUMENT_TYPES = {
  pdf: 'application/pdf',
  doc: 'application/msword',
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
} as const

export type DocumentFormat = keyof typeof DOCUMENT_TYPES

/** The two signed documents of a sign-up request, by the names of their multipart parts. */
export const SIGNED_KINDS = ['termoAdesao', 'termoCessao'] as const
export type SignedKind = (typeof SIGNED_KINDS)[number]
export const signedKindSchema = z.enum(SIGNED_KINDS)

/** What the sign-up page hands out: a blank of each signed document, and the regulations. */
export const TEMPLATE_KINDS = [...SIGNED_KINDS, 'regulamento'] as const
export type TemplateKind = (typeof TEMPLATE_KINDS)[number]
export const templateKindSchema = z.enum(TEMPLATE_KINDS)

export const DOCUMENTS: Record<TemplateKind, { title: string; subject: string }> = {
  termoAdesao: { title: 'Termo de Adesão', subject: 'O Termo de Adesão' },
  termoCessao: { title: 'Termo de Cessão de Dados', subject: 'O Termo de Cessão' },
  regulamento: { title: 'Regulamento Geral', subject: 'O Regulamento Geral' },
}

export interface DocumentProblem {
  code: 'FILE_TOO_LARGE' | 'INVALID_FILE_TYPE'
  /** Names the document. */
  message: string
  /** For showing under the document's own field. */
  shortMessage: string
}

const LATIN1 = new TextDecoder('latin1')
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1]
const ZIP = [0x50, 0x4b, 0x03, 0x04]
/** A compound file names its streams in UTF-16. */
const WORD_STREAM = [...'WordDocument'].join('\0')

/** By content alone. A spreadsheet comes in the same containers as a Word file, so the part inside must be there. */
export function documentFormat(content: Uint8Array): DocumentFormat | null {
  const startsWith = (magic: number[]) => magic.every((byte, index) => content[index] === byte)
  if (startsWith(ZIP)) return LATIN1.decode(content).includes('word/document') ? 'docx' : null
  if (startsWith(COMPOUND_FILE)) return LATIN1.decode(content).includes(WORD_STREAM) ? 'doc' : null
  return /(^|\s)%PDF-|^\W{1,3}%PDF-/.test(LATIN1.decode(content.subarray(0, 1024))) ? 'pdf' : null
}

export function tooLarge(kind: TemplateKind): DocumentProblem {
  return {
    code: 'FILE_TOO_LARGE',
    message: `${DOCUMENTS[kind].subject} é muito grande. O tamanho máximo permitido é 10MB.`,
    shortMessage: 'O arquivo deve ter no máximo 10MB.',
  }
}

export interface CheckedDocument<Content> {
  /** Ends in the extension of what the content really is, since that decides which program opens it. */
  name: string
  content_type: string
  content: Content
}

/** A file's name without its extension, and without what no file system takes. */
export function safeStem(name: string): string {
  return name
    .replace(/\.\w{1,5}$/, '')
    .replace(/[\\/:*?"<>|\p{C}]/gu, '_')
    .slice(0, 100)
    .trim()
}

export function checkDocument<Content extends Uint8Array>(
  kind: TemplateKind,
  name: string,
  content: Content,
): CheckedDocument<Content> | DocumentProblem {
  if (content.length > DOCUMENT_MAX_BYTES) return tooLarge(kind)
  const format = documentFormat(content)
  if (!format) {
    return {
      code: 'INVALID_FILE_TYPE',
      message: `Formato de arquivo inválido para ${DOCUMENTS[kind].subject}. Apenas PDF, DOC ou DOCX são aceitos.`,
      shortMessage: 'Apenas arquivos PDF, DOC ou DOCX são permitidos.',
    }
  }
  return {
    name: `${safeStem(name) || DOCUMENTS[kind].title}.${format}`,
    content_type: DOCUMENT_TYPES[format],
    content,
  }
}

/** A document that an administrator put in the place of a built-in one. */
export const replacedTemplateSchema = z.object({
  kind: templateKindSchema,
  name: z.string(),
  size: z.number(),
  created_at: z.string(),
})

export type ReplacedTemplate = z.infer<typeof replacedTemplateSchema>
