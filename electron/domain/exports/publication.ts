import { z } from 'zod'
import { cleanText } from '../parse/clean.ts'
import type { Standard } from './formats.ts'

export const LICENCES = {
  'CC0-1.0': {
    name: 'Public Domain (CC0 1.0)',
    url: 'http://creativecommons.org/publicdomain/zero/1.0/legalcode',
  },
  'CC-BY-4.0': {
    name: 'Creative Commons Attribution (CC-BY) 4.0 License',
    url: 'http://creativecommons.org/licenses/by/4.0/legalcode',
  },
  'CC-BY-NC-4.0': {
    name: 'Creative Commons Attribution Non Commercial (CC-BY-NC) 4.0 License',
    url: 'http://creativecommons.org/licenses/by-nc/4.0/legalcode',
  },
}

const text = (max: number) => z.string().max(max, `Use no máximo ${max} caracteres.`).overwrite(cleanText)
const line = text(300)
const lines = (max: number) =>
  z
    .array(line)
    .max(max, `Informe no máximo ${max} itens.`)
    .overwrite((items) => [...new Set(items)].filter(Boolean))
    .default([])

/** What a person tells once about what they publish. It may be stored incomplete: see `missingFor`. */
export const publicationSchema = z.object({
  title: line.default(''),
  description: text(4000).default(''),
  language: z.enum(['pt', 'en', 'es']).default('pt'),
  creators: lines(100),
  organisation: line.default(''),
  contactEmail: line
    .refine(
      (email) => email === '' || z.email().safeParse(email).success,
      'Por favor, digite um e-mail válido.',
    )
    .default(''),
  licence: z.enum(['CC0-1.0', 'CC-BY-4.0', 'CC-BY-NC-4.0']).nullable().default(null),
  funders: lines(100),
  eventBased: z.boolean().default(false),
  archival: z.boolean().default(false),

  guidPrefix: line.default(''),
  enteredBy: line.default(''),
  accession: line.default(''),
  /** Arctos numbers the records itself, save in a collection whose numbers are not integers. */
  ownCatalogNumbers: z.boolean().default(false),

  /** Decimal places to keep in coordinates; null keeps them exact. */
  roundTo: z.literal([0, 1, 2]).nullable().default(null),
  /** Species or genera whose coordinates are rounded. With none, all are. */
  roundedTaxa: lines(2000),
  /** The person's own wording of terms, by `wordKey`. */
  words: z.record(z.string().max(300), line).default({}),
})
export type Publication = z.output<typeof publicationSchema>

export const PUBLICATION_LABELS = {
  title: 'Título',
  description: 'Descrição',
  creators: 'Autores',
  organisation: 'Instituição responsável',
  contactEmail: 'E-mail de contato',
  licence: 'Licença',
  guidPrefix: 'Coleção no Arctos (guid_prefix)',
  enteredBy: 'Usuário do Arctos (enteredby)',
  accession: 'Número de acesso (accn)',
} as const

export const REQUIRED_FOR: Record<Standard, readonly (keyof typeof PUBLICATION_LABELS)[]> = {
  dwc: ['title', 'description', 'creators', 'organisation', 'contactEmail', 'licence'],
  wdds: ['title', 'description', 'creators'],
  arctos: ['guidPrefix', 'enteredBy', 'accession'],
}

export function missingFor(standard: Standard, publication: Publication) {
  return REQUIRED_FOR[standard].filter((name) => !publication[name]?.length)
}
