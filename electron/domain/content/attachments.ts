import { type CheckedDocument, DOCUMENT_MAX_BYTES, documentFormat, safeStem } from '../accounts/documents.ts'
import type { ItemKind } from './schemas.ts'

interface Format {
  extensions: [string, ...string[]]
  contentType: string
  recognises(content: Uint8Array): boolean
}

function opensWith(signature: RegExp): Format['recognises'] {
  return (content) => signature.test(String.fromCharCode(...content.subarray(0, 12)))
}

const PDF: Format = {
  extensions: ['pdf'],
  contentType: 'application/pdf',
  recognises: (content) => documentFormat(content) === 'pdf',
}

// No SVG: it can hold scripts and links.
const IMAGES: Format[] = [
  { extensions: ['png'], contentType: 'image/png', recognises: opensWith(/^\x89PNG\r\n/) },
  { extensions: ['jpg', 'jpeg'], contentType: 'image/jpeg', recognises: opensWith(/^\xff\xd8\xff/) },
  { extensions: ['webp'], contentType: 'image/webp', recognises: opensWith(/^RIFF.{4}WEBP/s) },
]

export interface Attachment {
  label: string
  required: boolean
  formats: Format[]
  formatNames: string
  maxBytes: number
}

const IMAGE = { formats: IMAGES, formatNames: 'PNG, JPEG ou WebP', maxBytes: 2 ** 20 }

/** The file that each kind of item takes. */
export const ATTACHMENTS: Record<ItemKind, Attachment> = {
  member: { label: 'Foto', required: false, ...IMAGE },
  video: { label: 'Miniatura', required: false, ...IMAGE },
  logo: { label: 'Imagem', required: true, ...IMAGE },
  document: {
    label: 'Arquivo',
    required: true,
    formats: [PDF],
    formatNames: 'PDF',
    maxBytes: DOCUMENT_MAX_BYTES,
  },
}

export function sizeLimit(kind: ItemKind): string {
  return `${ATTACHMENTS[kind].maxBytes / 2 ** 20}MB`
}

export function tooLargeFor(kind: ItemKind): string {
  return `O arquivo deve ter no máximo ${sizeLimit(kind)}.`
}

/** The file, named for what its content really is, or the message that refuses it. */
export function checkAttachment<Content extends Uint8Array>(
  kind: ItemKind,
  name: string,
  content: Content,
): CheckedDocument<Content> | string {
  const { formats, formatNames, maxBytes } = ATTACHMENTS[kind]
  if (content.length > maxBytes) return tooLargeFor(kind)
  const format = formats.find((candidate) => candidate.recognises(content))
  if (!format) return `Apenas arquivos ${formatNames} são permitidos.`
  return {
    name: `${safeStem(name) || 'arquivo'}.${format.extensions[0]}`,
    content_type: format.contentType,
    content,
  }
}
