/* The wells of a run, and what each holds. A plate's are named "A1" to "P24"; a rotor's or a list's, "1" onwards. */
import { z } from 'zod'
import { keysOf } from './assay.ts'

export const FORMAT_LABELS = {
  '96': 'Placa de 96',
  '384': 'Placa de 384',
  rotor: 'Rotor',
  list: 'Lista',
} as const

export const formatSchema = z.enum(keysOf(FORMAT_LABELS))
export type PlateFormat = z.infer<typeof formatSchema>

/** A rotor and a list are drawn in rows too. */
export const GRIDS: Record<PlateFormat, { rows: number; columns: number; lettered: boolean }> = {
  '96': { rows: 8, columns: 12, lettered: true },
  '384': { rows: 16, columns: 24, lettered: true },
  rotor: { rows: 10, columns: 10, lettered: false },
  list: { rows: 32, columns: 12, lettered: false },
}

export const MAX_WELLS = 384

export type FillOrder = 'row' | 'column'

export function rowLetter(row: number): string {
  return String.fromCharCode(65 + row)
}

/** Every well, in the order of filling. Numbered wells have only one. */
export function wellNames(format: PlateFormat, order: FillOrder = 'row'): string[] {
  const { rows, columns, lettered } = GRIDS[format]
  return Array.from({ length: rows * columns }, (_, at) => {
    if (!lettered) return String(at + 1)
    const [row, column] =
      order === 'row' ? [Math.floor(at / columns), at % columns] : [at % rows, Math.floor(at / rows)]
    return `${rowLetter(row)}${column + 1}`
  })
}

export const SUBJECT_KINDS = ['tube', 'sample', 'pool'] as const
export type SubjectKind = (typeof SUBJECT_KINDS)[number]

export const CONTROL_LABELS = {
  positive: 'Controle positivo',
  negative: 'Controle negativo',
  other: 'Outro uso',
} as const

/** Their names on the bench map and in set-up files. */
export const CONTROL_CODES = { positive: 'CP', negative: 'CN', other: 'Outro' } as const

export type ControlKind = keyof typeof CONTROL_LABELS

const well = z.string().max(4)

export const wellSchema = z.discriminatedUnion('kind', [
  z.object({ well, kind: z.enum(SUBJECT_KINDS), uuid: z.guid() }),
  z.object({
    well,
    /** `other` is a standard or somebody else's sample: whatever the file says of it is ignored. */
    kind: z.enum(keysOf(CONTROL_LABELS)),
    /** The one target that a positive control answers for. Without it, it answers for all. */
    target: z.string().max(100).nullish(),
  }),
])

export type Well = z.infer<typeof wellSchema>
export type SubjectWell = Extract<Well, { uuid: string }>

export function holdsSubject(each: Well): each is SubjectWell {
  return 'uuid' in each
}

/** The wells of each tube, sample or pool, by its UUID. Two or more are replicates. */
export function wellsBySubject(wells: readonly Well[]): Map<string, SubjectWell[]> {
  return Map.groupBy(wells.filter(holdsSubject), ({ uuid }) => uuid)
}

/** How many wells the next tube would take, to go on as the last one did. */
export function usualReplicates(wells: readonly Well[]): number {
  return Math.min(4, [...wellsBySubject(wells).values()].at(-1)?.length ?? 1)
}

/** "A1, A2, A3 e mais 9". */
export function listSome(names: readonly string[], most = 6): string {
  const shown = names.length > most ? [...names.slice(0, most), `mais ${names.length - most}`] : names
  return new Intl.ListFormat('pt-BR').format(shown)
}

/** The wells row by row. A rotor or a list shows only the rows in use, and `spare` more. */
export function shownRows(format: PlateFormat, wells: readonly Well[], spare: number): string[][] {
  const { rows, columns, lettered } = GRIDS[format]
  const names = wellNames(format)
  const last = Math.max(1, ...wells.map(({ well }) => Number(well)))
  const length = lettered ? rows : Math.min(rows, Math.ceil(last / columns) + spare)
  return Array.from({ length }, (_, row) => names.slice(row * columns, (row + 1) * columns))
}
