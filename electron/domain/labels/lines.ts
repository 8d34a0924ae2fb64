import { z } from 'zod'
import { formatDate } from '../parse/date.ts'
import type { PoolLabel } from '../pools/schemas.ts'
import { describePlace } from '../tubes/grid.ts'
import type { Tube } from '../tubes/schemas.ts'

/** What a tube's label may say beside its id, which it always has. */
export const LABEL_LINES = {
  species: 'Espécie',
  material: 'Material',
  date: 'Data da coleta',
  lab_code: 'ID no laboratório',
  host_code: 'ID do animal',
  place: 'Local',
} as const

export type LabelLine = keyof typeof LABEL_LINES

export const labelLinesSchema = z.array(z.enum(Object.keys(LABEL_LINES) as LabelLine[])).max(20)

export const USUAL_LINES: LabelLine[] = ['species', 'material', 'date', 'lab_code']

/** An `id` is never cut short. */
export interface Line {
  text: string
  style: 'id' | 'italic' | 'plain'
}

export interface Label {
  /** What its Data Matrix holds. */
  code: string
  lines: Line[]
}

const LONGEST_ONE_LINE_ID = 20

/** Ours breaks before the sample's number, and a long imported one in the middle. */
function splitId(code: string): string[] {
  const [, head, tail] = /^(.+-)(Sample-.+)$/.exec(code) ?? []
  if (head && tail) return [head, tail]
  const middle = code.length > LONGEST_ONE_LINE_ID ? Math.ceil(code.length / 2) : code.length
  return [code.slice(0, middle), code.slice(middle)]
}

/** The date and the codes are short, and share a line. A tube with no code of the lab's shows its animal's. */
export function tubeLabel(tube: Tube, chosen: readonly LabelLine[] = USUAL_LINES): Label {
  const shown = (line: LabelLine, text: string | null): string => (chosen.includes(line) && text) || ''
  const short = new Set([
    shown('date', tube.event_date && formatDate(tube.event_date)),
    shown('lab_code', tube.lab_code ?? tube.host_code),
    shown('host_code', tube.host_code),
  ])
  const lines: Line[] = [
    ...splitId(tube.code).map((text): Line => ({ text, style: 'id' })),
    { text: shown('species', tube.scientific_name), style: 'italic' },
    { text: shown('material', tube.material), style: 'plain' },
    { text: [...short].filter(Boolean).join(' · '), style: 'plain' },
    { text: shown('place', describePlace(tube)), style: 'plain' },
  ]
  return { code: tube.code, lines: lines.filter(({ text }) => text !== '') }
}

/** Before the catch, all that is known of a tube is what goes into it. */
export function preprintedLabel(code: string, material: string): Label {
  const id = splitId(code).map((text): Line => ({ text, style: 'id' }))
  return { code, lines: [...id, { text: material, style: 'plain' }] }
}

export function poolLabel({ code, species, material, tube_count, event_date }: PoolLabel): Label {
  const lines: Line[] = [
    { text: code, style: 'id' },
    species ? { text: species, style: 'italic' } : { text: 'Várias espécies', style: 'plain' },
    { text: material ?? 'Vários materiais', style: 'plain' },
    { text: `${tube_count} tubos${event_date ? ` · ${formatDate(event_date)}` : ''}`, style: 'plain' },
  ]
  return { code, lines }
}

export function boxLabel(code: string, box: { freezer: string; rack: string | null; box: string }): Label {
  const lines: Line[] = [
    ...splitId(box.box).map((text): Line => ({ text, style: 'id' })),
    { text: box.freezer, style: 'plain' },
    { text: box.rack ?? '', style: 'plain' },
  ]
  return { code, lines: lines.filter(({ text }) => text !== '') }
}
