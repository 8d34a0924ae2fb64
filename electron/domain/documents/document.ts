/*
 * A result report or a support sheet, as finished words: the window and the printer only lay it out. So one that is
 * stored reads the same whatever changes later in the records, the vocabularies or the program's wording.
 */
import { z } from 'zod'

const textSchema = z.union([
  z.string(),
  z.number(),
  z.object({ text: z.string(), style: z.enum(['italic', 'bold', 'unbroken']) }),
])

/** Its parts go one below the other. */
const cellSchema = z.array(textSchema)

const sectionSchema = z.object({
  heading: z.string().optional(),
  /** A blank value is a line to fill in by hand. */
  facts: z.array(z.tuple([z.string(), textSchema])).optional(),
  table: z.object({ head: z.array(z.string()), rows: z.array(z.array(cellSchema)) }).optional(),
  paragraphs: z.array(z.string()).optional(),
})

export const logoSchema = z
  .string()
  .regex(/^data:image\/(png|jpeg|webp);base64,[A-Za-z0-9+/]+=*$/, 'O logotipo deve ser PNG, JPEG ou WebP.')

export const documentSchema = z.object({
  letterhead: z.object({ name: z.string(), details: z.string(), logo: logoSchema.nullable() }).optional(),
  title: z.string(),
  /** On every page, such as that a report was replaced. */
  warning: z.string().optional(),
  sections: z.array(sectionSchema),
  /** The lines under a place to sign. */
  signature: z.array(z.string()).optional(),
})

export type StyledText = z.infer<typeof textSchema>
export type Cell = z.infer<typeof cellSchema>
export type Section = z.infer<typeof sectionSchema>
export type PrintedDocument = z.infer<typeof documentSchema>

/** A cell without its blank parts. */
export function cell(...parts: (StyledText | null | false | undefined)[]): Cell {
  return parts.flatMap((part) => (part && plainText(part) ? [part] : []))
}

export function italic(text: string | null): StyledText {
  return { text: text ?? '', style: 'italic' }
}

/** An id such as AVE-001, which a line would break at its hyphen. One of more than `longest` characters may break, or it would push the table off the page. */
export function unbroken(text: string, longest: number): StyledText {
  return text.length > longest ? text : { text, style: 'unbroken' }
}

export function plainText(text: StyledText): string {
  return typeof text === 'object' ? text.text : String(text)
}

/** For a spreadsheet: its tables one below the other, and its other words as the caption. Counts stay numbers. */
export function documentTable({ title, sections }: PrintedDocument) {
  const valueOf = ([first, ...rest]: Cell) =>
    typeof first === 'number'
      ? first
      : cell(first, ...rest)
          .map(plainText)
          .join(' · ')
  const [first, ...others] = sections.flatMap(({ table }) =>
    table ? { head: table.head, rows: table.rows.map((row) => row.map(valueOf)) } : [],
  )
  const words = sections.flatMap(({ facts = [], paragraphs = [] }) => [
    ...facts.map(([label, text]) => `${label}: ${plainText(text)}`),
    ...paragraphs,
  ])
  return {
    head: first?.head ?? [],
    rows: [...(first?.rows ?? []), ...others.flatMap(({ head, rows }) => [[], head, ...rows])],
    caption: [title, ...words].join('\n'),
  }
}
