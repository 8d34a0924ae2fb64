import { z } from 'zod'
import { labelLinesSchema } from './lines.ts'

/** In millimetres, as is everything here. */
export interface Size {
  width: number
  height: number
}

export const A4: Size = { width: 210, height: 297 }
export const A4_LANDSCAPE: Size = { width: A4.height, height: A4.width }
const SHEET_MARGIN = 4
const COLUMN_GAP = 2.5

function millimetres(label: string, min: number, max: number) {
  const message = `${label}: de ${min} a ${max} mm.`
  return z.number(message).min(min, message).max(max, message)
}

/** Below this the code is too fine to read, and Chromium fails for good on a page with no room. */
const SMALLEST: Size = { width: 25, height: 10 }

/** `roll` is a page for each label; `a4` fills sheets, with the grid centred. */
export const paperSchema = z.enum(['roll', 'a4'])

/** How far right and down to print, for a printer that misses its labels. It never leaves a sheet's margin. */
export const offsetSchema = z.object({
  x: millimetres('Ajuste', -SHEET_MARGIN, SHEET_MARGIN),
  y: millimetres('Ajuste', -SHEET_MARGIN, SHEET_MARGIN),
})

export type Offset = z.infer<typeof offsetSchema>

export const NO_OFFSET: Offset = { x: 0, y: 0 }

export const labelLayoutSchema = z
  .object({
    width: millimetres('Largura', SMALLEST.width, 200),
    height: millimetres('Altura', SMALLEST.height, 100),
    paper: paperSchema,
    /** Labels already gone from the first sheet. */
    skip: z.int().min(0).max(500),
    copies: z.int('Cópias: de 1 a 10.').min(1, 'Cópias: de 1 a 10.').max(10, 'Cópias: de 1 a 10.'),
    offset: offsetSchema.optional(),
    lines: labelLinesSchema.optional(),
  })
  .superRefine((layout, context) => {
    const area = drawingArea(layout)
    for (const [axis, side] of [
      ['x', 'width'],
      ['y', 'height'],
    ] as const) {
      if (layout[side] < SMALLEST[side] || area[side] >= SMALLEST[side] - 0.01) continue
      const room = (layout[side] - SMALLEST[side]).toLocaleString('pt-BR')
      const message = `Neste tamanho, até ${room} mm. Para mais, calibre a impressora.`
      context.addIssue({ code: 'custom', path: ['offset', axis], message })
    }
  })

export type LabelLayout = z.infer<typeof labelLayoutSchema>

export const LABEL_PRESETS = {
  cryotube: { label: 'Criotubo de 2 mL, em rolo (33 × 13 mm)', width: 33, height: 13, paper: 'roll' },
  cryotubeWide: { label: 'Criotubo de 2 mL, em rolo (38 × 19 mm)', width: 38, height: 19, paper: 'roll' },
  a4Small: { label: 'Folha A4, 65 etiquetas (38,1 × 21,2 mm)', width: 38.1, height: 21.2, paper: 'a4' },
  a4Large: { label: 'Folha A4, 33 etiquetas (63,5 × 25,4 mm)', width: 63.5, height: 25.4, paper: 'a4' },
} as const

interface Stock extends Size {
  paper: z.infer<typeof paperSchema>
}

/**
 * Where a label is drawn, from its slot's corner. On a roll the page ends with the label, so an offset leaves less room:
 * merely moved 2 mm to the right, the id `…-A12` would be cut to `…-A1`, which is another tube.
 */
export function drawingArea({
  width,
  height,
  paper,
  offset = NO_OFFSET,
}: Stock & { offset?: Offset }): Size & Offset {
  if (paper === 'a4') return { ...offset, width, height }
  const { x, y } = offset
  return { x: Math.max(x, 0), y: Math.max(y, 0), width: width - Math.abs(x), height: height - Math.abs(y) }
}

export interface Sheet extends Size {
  /** The top left corner of each label, row by row. */
  slots: { x: number; y: number }[]
}

export function sheetOf({ width, height, paper }: Stock): Sheet {
  if (paper === 'roll') return { width, height, slots: [{ x: 0, y: 0 }] }
  const columns = Math.floor((A4.width - 2 * SHEET_MARGIN + COLUMN_GAP) / (width + COLUMN_GAP))
  const rows = Math.floor((A4.height - 2 * SHEET_MARGIN) / height)
  const left = (A4.width - columns * (width + COLUMN_GAP) + COLUMN_GAP) / 2
  const top = (A4.height - rows * height) / 2
  const slots = Array.from({ length: rows * columns }, (_, index) => ({
    x: left + (index % columns) * (width + COLUMN_GAP),
    y: top + Math.floor(index / columns) * height,
  }))
  return { ...A4, slots }
}

/** What goes in each slot of each page; null leaves a slot blank. */
export function paginate<T>(labels: readonly T[], layout: LabelLayout): (T | null)[][] {
  const perPage = sheetOf(layout).slots.length
  const all = [
    ...Array<null>(Math.min(layout.skip, perPage - 1)).fill(null),
    ...labels.flatMap((label) => Array<T>(layout.copies).fill(label)),
  ]
  return Array.from({ length: Math.ceil(all.length / perPage) }, (_, page) =>
    all.slice(page * perPage, (page + 1) * perPage),
  )
}
